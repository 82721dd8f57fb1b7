import type { Solver } from '../engine/solver.ts';
import { COLUMN_NUMBERS, isFull, positionAfter } from '../rules.ts';
import { type Analysis, type ColumnValues, isCostly } from './analysis.ts';
import { negate } from './best-play.ts';
import { findMistakes, worthOf } from './mistakes.ts';

export function columnValues(solver: Solver, moves: string): ColumnValues {
  const position = positionAfter(moves);
  return COLUMN_NUMBERS.map((column) =>
    isFull(position, column) ? null : negate(worthOf(solver, moves + column)),
  );
}

/** Judges all but the first `given` moves. */
export function analyse(solver: Solver, moves: string, given = 0): Analysis {
  const finalValue = worthOf(solver, moves);
  const mistakes = findMistakes(solver, moves, given);
  return { mistakes, turningPoint: mistakes.findLast(isCostly), finalValue };
}
