import type { Solver } from '../engine/solver.ts';
import { COLUMN_NUMBERS } from '../rules.ts';
import { type ColumnResults, columnResult } from './results.ts';

/** The longest that a computer's move waits for an analysis. */
export const SLICE_NODES = 500_000;

/**
 * Adds the columns that one short search can finish. The solver's table keeps what was proved of
 * the next column, so the next slice gets further.
 */
export function moreResults(solver: Solver, moves: string, known: ColumnResults): ColumnResults {
  const results = [...known];
  solver.within(SLICE_NODES, () => {
    for (const column of COLUMN_NUMBERS.slice(known.length)) {
      results.push(columnResult(moves, column, (after) => solver.score(after)) ?? null);
    }
  });
  return results;
}
