// Reasons in which one move makes a three, and the solver proves what that move is worth.

import { opposite } from '../../../two-player/colour.ts';
import type { Solver } from '../../engine/solver.ts';
import { type Cell, positionAfter } from '../../rules.ts';
import type { JudgedMove, Reason } from '../analysis.ts';
import { keepsValue, negate } from '../best-play.ts';
import { isOutOfReach, landing, newThreats, playableCells, threats, threeFor } from './threats.ts';

/** The move threatened four, and the block that it forced is all that the opponent needed. */
export function wastedThreat({ earlier, column }: JudgedMove): Reason | undefined {
  const position = positionAfter(earlier + column);
  const [block] = threats(position);
  if (!block || !newThreats(earlier, column).some((cell) => isSame(cell, block))) return undefined;
  const chips = threeFor(position, block, opposite(position.toMove));
  return { type: 'wastedThreat', column: block.column, cells: [block], chips };
}

/** The opponent punishes the move with a three, which a better move would have prevented. */
export function allowedThree(
  solver: Solver,
  { earlier, column, after }: JudgedMove,
  better: readonly number[],
): Reason | undefined {
  const moves = earlier + column;
  const replies = playableCells(positionAfter(moves))
    .map((cell) => cell.column)
    .filter((reply) => keepsValue(solver, moves, reply, negate(after)));
  const prevents = (other: number, cell: Cell): boolean =>
    playableCells(positionAfter(earlier + other)).every(
      (reply) => !newThreats(earlier + other, reply.column).some((made) => isSame(made, cell)),
    );
  return threeReason('allowedThree', moves, replies, (cell) =>
    better.some((other) => prevents(other, cell)),
  );
}

/** A better move made a three, and the move played made none. */
export function missedThree(
  { earlier, column }: JudgedMove,
  better: readonly number[],
): Reason | undefined {
  if (newThreats(earlier, column).length > 0) return undefined;
  return threeReason('missedThree', earlier, better, () => true);
}

/** A three that is blocked at once may only pass the time, so it counts only if no other move will do. */
function threeReason(
  type: 'allowedThree' | 'missedThree',
  moves: string,
  good: readonly number[],
  counts: (cell: Cell) => boolean,
): Reason | undefined {
  const position = positionAfter(moves);
  const isNeeded = good.every((column) => newThreats(moves, column).length > 0);
  for (const column of good) {
    const cell = newThreats(moves, column).find(
      (made) => (isNeeded || isOutOfReach(moves + column, made)) && counts(made),
    );
    if (!cell) continue;
    const drop = landing(position, column);
    const three = threeFor(positionAfter(moves + column), cell, position.toMove);
    return { type, column, cells: [drop, cell], chips: three.filter((one) => !isSame(one, drop)) };
  }
  return undefined;
}

function isSame(a: Cell, b: Cell): boolean {
  return a.column === b.column && a.row === b.row;
}
