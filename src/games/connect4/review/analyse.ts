import type { Solver } from '../engine/solver.ts';
import { COLUMN_NUMBERS, isFull, positionAfter } from '../rules.ts';
import {
  type Analysis,
  type ColumnValues,
  type Fault,
  isCostly,
  type Mistake,
} from './analysis.ts';
import { bestPlay, exactPlay, negate } from './best-play.ts';
import { findFaults, worthOf } from './faults.ts';
import { chooseLesson } from './lesson.ts';
import { fewerFours } from './reasons/fewer-fours.ts';
import { rowFight } from './reasons/row-fight.ts';

/** How much best play to show for a mistake that has no reason. */
const LINE_PLIES = 8;

export function columnValues(solver: Solver, moves: string): ColumnValues {
  const position = positionAfter(moves);
  return COLUMN_NUMBERS.map((column) =>
    isFull(position, column) ? null : negate(worthOf(solver, moves + column)),
  );
}

/** Judges all but the first `given` moves. */
export function analyse(solver: Solver, moves: string, given = 0): Analysis {
  const finalValue = worthOf(solver, moves);
  const mistakes = findFaults(solver, moves, given).map((fault) => explain(solver, moves, fault));
  const lesson = chooseLesson(mistakes, moves.length, finalValue);
  return { mistakes, lesson, turningPoint: mistakes.findLast(isCostly), finalValue };
}

function explain(solver: Solver, game: string, fault: Fault): Mistake {
  if (fault.reason) return { ...fault, line: '' };
  const moves = game.slice(0, fault.move);
  if (!isCostly(fault))
    return { ...fault, line: exactPlay(solver, moves, solver.score(moves)).slice(0, LINE_PLIES) };
  const move = { ...fault, earlier: moves.slice(0, -1), column: Number(moves.at(-1)) };
  const reason = rowFight(solver, move) ?? fewerFours(solver, move);
  const line = reason ? '' : bestPlay(solver, moves, negate(fault.after), LINE_PLIES);
  return { ...fault, reason, line };
}
