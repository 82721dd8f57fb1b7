import { COLUMN_NUMBERS, isFull, positionAfter } from '../games/connect4/rules.ts';
import type { Value } from '../games/engine.ts';
import type { Solver } from './solver.ts';

/** A move that made its player's best result worse. */
export interface Mistake {
  /** Counted from 1 over both players' moves. */
  readonly move: number;
  readonly before: Value;
  readonly after: Value;
}

/** What each column leads to for the side to move. Null for a full one. */
export type ColumnValues = readonly (Value | null)[];

export interface Analysis {
  readonly mistakes: readonly Mistake[];
  /** The columns' values before the last mistake, which is where the game turned. */
  readonly atTurningPoint: ColumnValues;
  /** The last position's value for the side to move. */
  readonly finalValue: Value;
}

function negate(value: Value): Value {
  return value === 0 ? 0 : value === 1 ? -1 : 1;
}

function worthOf(solver: Solver, moves: string): Value {
  const { outcome } = positionAfter(moves);
  if (outcome) return outcome === 'tie' ? 0 : -1;
  return solver.value(moves);
}

export function columnValues(solver: Solver, moves: string): ColumnValues {
  const position = positionAfter(moves);
  return COLUMN_NUMBERS.map((column) =>
    isFull(position, column) ? null : negate(worthOf(solver, moves + column)),
  );
}

/** Works backwards, so that each search finds the later positions already in the table. */
export function analyse(solver: Solver, moves: string): Analysis {
  const finalValue = worthOf(solver, moves);
  const mistakes: Mistake[] = [];
  let value = finalValue;
  for (let move = moves.length; move >= 1; move--) {
    const after = negate(value);
    const earlier = moves.slice(0, move - 1);
    // The move played shows that at least `after` was to be had, so only better needs a search.
    if (after === 1 || (after === -1 && !solver.isAtLeast(earlier, 0))) value = after;
    else value = solver.isAtLeast(earlier, 1) ? 1 : 0;
    if (value > after) mistakes.unshift({ move, before: value, after });
  }
  const last = mistakes.at(-1);
  const atTurningPoint = last ? columnValues(solver, moves.slice(0, last.move - 1)) : [];
  return { mistakes, atTurningPoint, finalValue };
}
