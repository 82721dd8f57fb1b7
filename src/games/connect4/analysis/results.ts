// From the solver's exact scores to what a player reads: "wins in 7", "draws" or "loses in 3".

import { type Text, text } from '../../../ui/text.ts';
import type { Value } from '../levels.ts';
import { COLUMNS, isFull, positionAfter, ROWS } from '../rules.ts';

/** What best play brings the side to move. */
export interface Result {
  readonly value: Value;
  /** The winner's own moves from now, the winning one included. It is 0 for a draw. */
  readonly inMoves: number;
}

/** From left to right, with null for a full column. */
export type ColumnResults = readonly (Result | null)[];

/** A win scores this, less the winner's chips. */
const SCORE_BASE = (COLUMNS * ROWS) / 2 + 1;

/** `score` is for the side to move after `moves`, as `Solver.score` gives it. */
export function resultOfScore(moves: string, score: number): Result {
  if (score === 0) return { value: 0, inMoves: 0 };
  const value = score > 0 ? 1 : -1;
  const winnersChips = value > 0 ? Math.floor(moves.length / 2) : Math.ceil(moves.length / 2);
  return { value, inMoves: SCORE_BASE - Math.abs(score) - winnersChips };
}

/**
 * The result of playing `column` in an unfinished game, or undefined if it is full.
 * `scoreOf` is asked only about an unfinished game, as the solver needs.
 */
export function columnResult(
  moves: string,
  column: number,
  scoreOf: (moves: string) => number,
): Result | undefined {
  if (isFull(positionAfter(moves), column)) return undefined;
  const { outcome } = positionAfter(moves + column);
  if (outcome) return outcome === 'tie' ? { value: 0, inMoves: 0 } : { value: 1, inMoves: 1 };
  return resultOfScore(moves, -scoreOf(moves + column));
}

export function resultInWords({ value, inMoves: n }: Result): Text {
  if (value === 0) return text('analyse.draws');
  return text(value > 0 ? 'analyse.winsIn' : 'analyse.losesIn', { n });
}
