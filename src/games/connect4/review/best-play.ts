import { Lookahead } from '../engine/lookahead.ts';
import type { Solver } from '../engine/solver.ts';
import type { Value } from '../levels.ts';
import { positionAfter } from '../rules.ts';
import { findHaste } from './reasons/haste.ts';

/** How far each move looks for a quicker win or a slower loss. */
const SIGHT_PLIES = 5;

export function negate(value: Value): Value {
  return value === 0 ? 0 : value === 1 ? -1 : 1;
}

/** Whether the column still gives the side to move `value`, its best result. */
export function keepsValue(solver: Solver, moves: string, column: number, value: Value): boolean {
  if (value === -1) return true;
  const { outcome } = positionAfter(moves + column);
  return outcome !== undefined || !solver.isAtLeast(moves + column, value === 1 ? 0 : 1);
}

/**
 * The next `plies` columns, or those up to the end, when both sides keep their best result. `value`
 * is that of the side to move. Chance has no part, so a review always reads the same.
 */
export function bestPlay(solver: Solver, moves: string, value: Value, plies: number): string {
  if (plies === 0 || positionAfter(moves).outcome) return '';
  const isSound = (column: number): boolean =>
    value === -1 ? !findHaste(solver, moves, column) : keepsValue(solver, moves, column, value);
  const board = new Lookahead(moves);
  const best = board
    .openColumns()
    .map((column) => ({ column, score: board.score(column, SIGHT_PLIES) }))
    .sort((a, b) => b.score - a.score)
    .find(({ column, score }) => score > 0 || isSound(column));
  if (!best) throw new Error(`No move after ${moves} is worth ${value}`);
  return best.column + bestPlay(solver, moves + best.column, negate(value), plies - 1);
}

/** The rest of a won or lost game, when the winner hurries and the loser holds out. It is slower. */
export function exactPlay(solver: Solver, moves: string, score: number): string {
  const column = bestColumn(solver, moves, score);
  const next = moves + column;
  return column + (positionAfter(next).outcome ? '' : exactPlay(solver, next, -score));
}

/**
 * The most central move that keeps `score`, and in the `spared` column only if no other does. Even a
 * loser who cannot be saved by it blocks a four.
 */
export function bestColumn(solver: Solver, moves: string, score: number, spared?: number): number {
  const board = new Lookahead(moves);
  const open = board.openColumns().sort((a, b) => Number(a === spared) - Number(b === spared));
  const best =
    open.find((column) => board.winsAtOnce(column)) ??
    open.find((column) => board.blocks(column)) ??
    open.find((column) => !solver.scoresAtLeast(moves + column, 1 - score));
  if (!best) throw new Error(`No move after ${moves} scores ${score}`);
  return best;
}
