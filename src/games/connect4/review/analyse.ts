import type { Solver } from '../engine/solver.ts';
import type { Value } from '../levels.ts';
import { COLUMN_NUMBERS, isFull, positionAfter } from '../rules.ts';
import {
  type Analysis,
  type ColumnValues,
  isCostly,
  type JudgedMove,
  type Mistake,
} from './analysis.ts';
import { bestPlay, exactPlay, negate } from './best-play.ts';
import { chooseLesson } from './lesson.ts';
import { findHaste } from './reasons/haste.ts';
import { allowedSequence, findReason } from './reasons/reasons.ts';

/** How much best play to show for a mistake that has no reason. */
const LINE_PLIES = 8;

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

/**
 * Judges all but the first `given` moves. It works backwards, so that each search finds the later
 * positions already in the table.
 */
export function analyse(solver: Solver, moves: string, given = 0): Analysis {
  const finalValue = worthOf(solver, moves);
  const mistakes: Mistake[] = [];
  let value = finalValue;
  for (let move = moves.length; move > given; move--) {
    const after = negate(value);
    const earlier = moves.slice(0, move - 1);
    // The move played shows that at least `after` was to be had, so only better needs a search.
    if (after === 1 || (after === -1 && !solver.isAtLeast(earlier, 0))) value = after;
    else value = solver.isAtLeast(earlier, 1) ? 1 : 0;
    const column = Number(moves[move - 1]);
    const fault = findFault(solver, { earlier, column, before: value, after });
    if (fault) mistakes.unshift({ move, before: value, after, ...fault });
  }
  const last = mistakes.findLast(isCostly);
  const atTurningPoint = last ? columnValues(solver, moves.slice(0, last.move - 1)) : [];
  const lesson = chooseLesson(mistakes, moves.length, finalValue);
  return { mistakes, lesson, turningPoint: last, atTurningPoint, finalValue };
}

function findFault(
  solver: Solver,
  move: JudgedMove,
): Pick<Mistake, 'reason' | 'haste' | 'line'> | undefined {
  const { earlier, column, before, after } = move;
  const moves = earlier + column;
  const reason = findReason(solver, move);
  if (reason) return { reason, line: '' };
  if (after < before) return { line: bestPlay(solver, moves, negate(after), LINE_PLIES) };
  const haste = before === -1 ? findHaste(solver, earlier, column) : undefined;
  if (!haste) return undefined;
  const sequence = allowedSequence(move);
  if (sequence) return { haste, reason: sequence, line: '' };
  return { haste, line: exactPlay(solver, moves, solver.score(moves)).slice(0, LINE_PLIES) };
}
