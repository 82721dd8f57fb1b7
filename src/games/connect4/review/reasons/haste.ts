import type { Solver } from '../../engine/solver.ts';
import { COLUMNS, positionAfter, ROWS } from '../../rules.ts';
import type { Haste } from '../analysis.ts';
import { playableCells } from './threats.ts';

const CHIPS_EACH = (COLUMNS * ROWS) / 2;
/** "Much longer" is at least twice as long, and at least this many moves more. */
const FEWEST_MORE = 4;

/** For a lost position: whether another column would have held out much longer than this one. */
export function findHaste(solver: Solver, earlier: string, column: number): Haste | undefined {
  const chipsLeft = CHIPS_EACH - Math.ceil(earlier.length / 2);
  const losesWithin = (tried: number, moves: number): boolean =>
    solver.scoresAtLeast(earlier + tried, chipsLeft + 1 - moves);
  const slowest = Math.min(Math.floor(chipsLeft / 2), chipsLeft - FEWEST_MORE);
  if (slowest < 1 || !losesWithin(column, slowest)) return undefined;
  let losesIn = 1;
  while (!losesWithin(column, losesIn)) losesIn++;
  const muchLonger = Math.max(2 * losesIn, losesIn + FEWEST_MORE);
  const better = playableCells(positionAfter(earlier))
    .map((cell) => cell.column)
    .filter((other) => !losesWithin(other, muchLonger - 1));
  return better.length > 0 ? { losesIn, better } : undefined;
}
