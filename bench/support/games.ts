import { chooseMove } from '../../src/games/connect4/engine/choose-move.ts';
import type { Level } from '../../src/games/connect4/levels.ts';
import { loadSolver } from '../../src/games/connect4/worker/load.ts';
import { type Player, playOut } from '../../test/games/connect4/engine/players.ts';
import { seeded } from '../../test/support/seeded.ts';

export const GAMES = 200;
const PLAYERS: readonly Level[] = ['easy', 'medium'];

/** The same games in every run. Every pairing of the levels comes up in turn, with either colour. */
export function playGames(count = GAMES): string[] {
  const [solver, random] = [loadSolver(), seeded(1)];
  const player = (turn: number): Player => {
    const level = PLAYERS[turn % PLAYERS.length] as Level;
    return (moves) => chooseMove(solver, moves, level, random);
  };
  return Array.from({ length: count }, (_, game) =>
    playOut(player(game), player(Math.floor(game / PLAYERS.length))),
  );
}
