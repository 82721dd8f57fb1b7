// Which analyses would help someone with a position that they have to work out alone.

import { positionAfter } from '../rules.ts';

/** Whether `moves` shows that position, one that can follow it, or one a move short of it. */
export function spoils(moves: string, secret: string): boolean {
  return grewFrom(moves, secret) || (moves.length === secret.length - 1 && grewFrom(secret, moves));
}

/** Whether a game has been through this position. The empty board belongs to no one game. */
export function hasPassed(game: string, moves: string): boolean {
  const then = game.slice(0, moves.length);
  return moves !== '' && then.length === moves.length && grewFrom(moves, then);
}

/** It compares chips, so neither another order of moves nor a mirror makes a difference. */
function grewFrom(later: string, earlier: string): boolean {
  const { stacks } = positionAfter(later);
  const before = positionAfter(earlier).stacks;
  return [before, before.toReversed()].some((image) =>
    image.every((stack, at) => stack.every((chip, row) => stacks[at]?.[row] === chip)),
  );
}
