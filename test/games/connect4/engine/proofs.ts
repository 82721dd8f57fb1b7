// Each reason's sentence, checked by playing moves under the rules alone. Slow, and plain to read.

import type { Solver } from '../../../../src/games/connect4/engine/solver.ts';
import { columnValues } from '../../../../src/games/connect4/review/analyse.ts';
import type { Reason } from '../../../../src/games/connect4/review/analysis.ts';
import { exactPlay } from '../../../../src/games/connect4/review/best-play.ts';
import { type Cell, chipAt, isFull, positionAfter } from '../../../../src/games/connect4/rules.ts';

const COLUMNS = [1, 2, 3, 4, 5, 6, 7];
const FOURS = COLUMNS.flatMap((column) => [1, 2, 3, 4, 5, 6].map((row) => ({ column, row })))
  .flatMap(({ column, row }) =>
    [0, 1, -1, 'up' as const].map((slope) =>
      [0, 1, 2, 3].map((step) =>
        slope === 'up'
          ? { column, row: row + step }
          : { column: column + step, row: row + step * slope },
      ),
    ),
  )
  .filter((four) => four.every(({ column, row }) => column <= 7 && row >= 1 && row <= 6));

const open = (moves: string) => COLUMNS.filter((column) => !isFull(positionAfter(moves), column));
const isWon = (moves: string) => positionAfter(moves).winning.length > 0;
const canWin = (moves: string) => open(moves).some((column) => isWon(moves + column));
const same = (a: Cell, b: Cell | undefined) => a.column === b?.column && a.row === b.row;
const landing = (moves: string, column: number) => positionAfter(moves + column).last as Cell;

/** For each four through the cell, what its other three cells hold. */
function foursThrough(moves: string, cell: Cell) {
  return FOURS.filter((four) => four.some((one) => same(one, cell))).map((four) =>
    four.filter((one) => !same(one, cell)).map((one) => chipAt(positionAfter(moves), one)),
  );
}

function isWinningCell(moves: string, cell: Cell, colour: string) {
  return foursThrough(moves, cell).some((chips) => chips.every((chip) => chip === colour));
}

/** Each drop threatens four, and whatever the replies, the attacker makes one in the end. */
function attackWins(moves: string, [drop, ...rest]: readonly Cell[]): boolean {
  if (!drop || !same(drop, landing(moves, drop.column))) return false;
  const { toMove } = positionAfter(moves);
  const next = moves + drop.column;
  return (
    !canWin(next) &&
    open(next).some((column) => isWinningCell(next, landing(next, column), toMove)) &&
    open(next).every((reply) => canWin(next + reply) || attackWins(next + reply, rest))
  );
}

export function isTrue(solver: Solver, moves: string, reason: Reason): boolean {
  const { column, cells } = reason;
  const [earlier, played] = [moves.slice(0, -1), Number(moves.at(-1))];
  const [mover, opponent] = [positionAfter(earlier).toMove, positionAfter(moves).toMove];
  const drops = cells.slice(0, -2);
  switch (reason.type) {
    case 'missedFour':
      return isWon(earlier + column) && !isWon(moves);
    case 'missedBlock':
      return column !== played && isWon(moves + column) && !canWin(earlier + column);
    case 'underThreat':
      return column === played && isWon(moves + column);
    case 'openThree': {
      const [left, right] = cells.slice(1) as [Cell, Cell];
      const isBetween = (step: number) =>
        chipAt(positionAfter(moves + column), {
          column: left.column + step,
          row: left.row + (step * (right.row - left.row)) / 4,
        }) === opponent;
      return drops.length === 1 && attackWins(moves, drops) && [1, 2, 3].every(isBetween);
    }
    case 'allowedDouble':
      return drops.length === 1 && attackWins(moves, drops);
    case 'missedDouble':
      return drops.length === 1 && attackWins(earlier, drops);
    case 'allowedSequence':
      return drops.length > 1 && attackWins(moves, drops);
    case 'missedSequence':
      return drops.length > 1 && attackWins(earlier, drops);
    case 'spoiledThreat':
      return column === played && isWinningCell(earlier, landing(moves, column), mover);
    case 'fewerFours': {
      const count = (at: number) =>
        foursThrough(earlier, landing(earlier, at)).filter((chips) => !chips.includes(opponent))
          .length;
      const values = columnValues(solver, earlier);
      const isBetter = Number(values[column - 1]) > Number(values[played - 1]);
      return isBetter && count(column) > count(played);
    }
    case 'oddRow':
    case 'evenRow': {
      const start = reason.isOwn ? earlier : moves;
      const score = solver.score(start);
      const game = start + exactPlay(solver, start, score);
      const { last, outcome } = positionAfter(game);
      return (
        outcome === (reason.isOwn ? mover : opponent) &&
        22 - Math.ceil(game.length / 2) === score &&
        same(cells[0] as Cell, last) &&
        Number(last?.row) % 2 === Number(reason.type === 'oddRow') &&
        game.at(-2) === game.at(-1) &&
        open(game.slice(0, -2)).length <= 2 &&
        open(game.slice(0, -2)).every((reply) => canWin(game.slice(0, -2) + reply))
      );
    }
  }
}
