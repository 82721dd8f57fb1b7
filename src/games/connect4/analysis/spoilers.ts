// Which analyses would help someone with a position that they have to work out alone.

import type { MessageKey } from '../../../ui/text.ts';
import { positionAfter } from '../rules.ts';

export interface Unfinished {
  /** The moves of each live rated game. */
  readonly games: readonly string[];
  /** The moves that set each unsolved puzzle. */
  readonly puzzles: readonly string[];
}

/** The reason for telling this person nothing about a position, if there is one. */
export function whyWithheld(moves: string, { games, puzzles }: Unfinished): MessageKey | undefined {
  if (games.some((game) => spoils(moves, game) || hasPassed(game, moves))) return 'analyse.ownGame';
  return puzzles.some((start) => spoils(moves, start)) ? 'analyse.ownPuzzle' : undefined;
}

/** Whether `moves` shows that position, one that can follow it, or one a move short of it. */
function spoils(moves: string, secret: string): boolean {
  return grewFrom(moves, secret) || (moves.length === secret.length - 1 && grewFrom(secret, moves));
}

/** Whether a game has been through this position. The empty board belongs to no one game. */
function hasPassed(game: string, moves: string): boolean {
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
