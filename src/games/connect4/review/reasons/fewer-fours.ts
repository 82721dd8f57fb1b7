import { opposite } from '../../../two-player/state.ts';
import type { Solver } from '../../engine/solver.ts';
import { type Cell, COLUMNS, chipAt, type Position, positionAfter, ROWS } from '../../rules.ts';
import type { JudgedMove, Reason } from '../analysis.ts';
import { keepsValue } from '../best-play.ts';
import { DIRECTIONS, landing, playableCells } from './threats.ts';

/** Later on, threats decide a game, and counting fours is poor advice. */
const OPENING_PLIES = 16;
const STEPS = [0, 1, 2, 3];

/** The rule of the opening, given only where following it would have kept the best result. */
export function fewerFours(solver: Solver, move: JudgedMove): Reason | undefined {
  const { earlier, column, before } = move;
  if (earlier.length >= OPENING_PLIES) return undefined;
  const position = positionAfter(earlier);
  const cells = playableCells(position);
  const most = Math.max(...cells.map((cell) => possibleFours(position, cell)));
  if (possibleFours(position, landing(position, column)) === most) return undefined;
  const better = cells
    .filter((cell) => possibleFours(position, cell) === most)
    .find((cell) => keepsValue(solver, earlier, cell.column, before));
  return better && { type: 'fewerFours', column: better.column, cells: [better], chips: [] };
}

/** How many lines of four through the cell the side to move could still fill. */
function possibleFours(position: Position, cell: Cell): number {
  const isUsable = (column: number, row: number): boolean => {
    const isOnBoard = column >= 1 && column <= COLUMNS && row >= 1 && row <= ROWS;
    return isOnBoard && chipAt(position, { column, row }) !== opposite(position.toMove);
  };
  return DIRECTIONS.flatMap(([across, up]) =>
    STEPS.filter((place) =>
      STEPS.every((step) =>
        isUsable(cell.column + (step - place) * across, cell.row + (step - place) * up),
      ),
    ),
  ).length;
}
