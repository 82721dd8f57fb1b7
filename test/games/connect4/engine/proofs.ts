// Each reason's sentence, checked by playing moves under the rules alone. Slow, and plain to read.

import type { Solver } from '../../../../src/games/connect4/engine/solver.ts';
import { columnValues } from '../../../../src/games/connect4/review/analyse.ts';
import type { Explanation, Line, Reason } from '../../../../src/games/connect4/review/analysis.ts';
import type { LostGame, Story } from '../../../../src/games/connect4/review/story.ts';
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

const makesThreat = (moves: string, column: number, cell: Cell) => {
  const { toMove } = positionAfter(moves);
  const isEmpty = !chipAt(positionAfter(moves + column), cell);
  return (
    isEmpty && isWinningCell(moves + column, cell, toMove) && !isWinningCell(moves, cell, toMove)
  );
};
const worth = (solver: Solver, moves: string, column: number) =>
  Number(columnValues(solver, moves)[column - 1]);

/** The side to move wins by it, as soon as can be, and no move of the loser's could last longer. */
function isBestPlay(solver: Solver, { from, columns }: Line): boolean {
  const game = from + columns;
  const score = 22 - Math.ceil(game.length / 2);
  const plies = Array.from(columns.slice(0, -1), (_, ply) => game.slice(0, from.length + ply));
  return (
    positionAfter(game).outcome === positionAfter(from).toMove &&
    plies.every((moves, ply) => solver.score(moves, score) === (ply % 2 === 0 ? score : -score))
  );
}

/** No move of the line makes its player's best result worse. */
function keepsResults(solver: Solver, { from, columns }: Line): boolean {
  return Array.from(columns).every((_, ply) => {
    const [moves, next] = [from + columns.slice(0, ply), from + columns.slice(0, ply + 1)];
    return positionAfter(next).outcome || solver.value(moves) + solver.value(next) === 0;
  });
}

/** The last of `moves` is the mistake. */
export function isTrue(solver: Solver, moves: string, { reason, line }: Explanation): boolean {
  if (line && ![moves, moves.slice(0, -1)].includes(line.from)) return false;
  if ('isOwn' in reason) {
    const start = reason.isOwn ? moves.slice(0, -1) : moves;
    return line?.from === start && isBestPlay(solver, line) && decides(reason, line);
  }
  if (line && (line.columns[0] !== `${reason.column}` || !keepsResults(solver, line))) return false;
  return isTrueNow(solver, moves, reason);
}

/** The marked four is the line's last, or its threat stands within 8 moves and ends the game. */
function decides({ type, cells }: Reason, { from, columns }: Line): boolean {
  const [cell, ...three] = cells as [Cell, ...Cell[]];
  const [game, winner] = [from + columns, positionAfter(from).toMove];
  const isLast = same(cell, positionAfter(game).last);
  if (type === 'farFour') return isLast;
  const soon = from + columns.slice(0, 8);
  const stands =
    isWinningCell(soon, cell, winner) &&
    three.every((one) => chipAt(positionAfter(soon), one) === winner);
  const cornered = game.slice(0, -2);
  if (!stands || !open(cornered).every((reply) => canWin(cornered + reply))) return false;
  // Otherwise it is one of two fours: the loser's last move blocks it, or the winner takes the other.
  const isInPlay = open(cornered).some((column) => same(cell, landing(cornered, column)));
  if (type === 'lastingThreat') return isLast || isInPlay;
  return (
    isLast &&
    cell.row % 2 === Number(type === 'oddRow') &&
    game.at(-2) === game.at(-1) &&
    open(cornered).length <= 2
  );
}

function isTrueNow(
  solver: Solver,
  moves: string,
  reason: Exclude<Reason, { isOwn: boolean }>,
): boolean {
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
    case 'wastedThreat':
      return (
        makesThreat(earlier, played, landing(moves, column)) &&
        -worth(solver, moves, column) < solver.value(earlier)
      );
    case 'allowedThree':
      return (
        makesThreat(moves, column, cells[1] as Cell) &&
        -worth(solver, moves, column) < solver.value(earlier) &&
        open(earlier).some(
          (other) =>
            worth(solver, earlier, other) === solver.value(earlier) &&
            open(earlier + other).every(
              (reply) => !makesThreat(earlier + other, reply, cells[1] as Cell),
            ),
        )
      );
    case 'missedThree':
      return (
        makesThreat(earlier, column, cells[1] as Cell) &&
        worth(solver, earlier, column) > worth(solver, earlier, played)
      );
  }
}

/** For a game that the loser had lost on the board. */
export function isTrueStory(solver: Solver, lost: LostGame, story: Story): boolean {
  const { line, decider, holdOut } = story;
  const game = line.from + line.columns;
  if (!decider || !game.startsWith(lost.moves) || positionAfter(game).outcome !== decider.winner)
    return false;
  const isBuilt = decider.threats.every((cell) =>
    makesThreat(game.slice(0, cell.builtOn - 1), Number(game[cell.builtOn - 1]), cell),
  );
  const cornered = game.slice(0, -2);
  const [first, second] = decider.threats as unknown as [Cell, Cell];
  const isPlayable = (cell: Cell) => same(cell, landing(cornered, cell.column));
  const isHopeless = open(cornered).every((reply) => canWin(cornered + reply));
  const isUnderIt = () => game.at(-2) === game.at(-1) && same(first, positionAfter(game).last);
  const isAsSaid = {
    zugzwang: () => isUnderIt() && isHopeless,
    uncovered: () => isUnderIt() && !isHopeless,
    double: () => first.column !== second.column && isPlayable(first) && isPlayable(second),
    stacked: () => isPlayable(first) && same(second, { ...first, row: first.row + 1 }),
    unblocked: () => isPlayable(first) && game.at(-2) !== `${first.column}`,
  }[decider.type]();
  const isLongest = lost.turningPoint
    ? holdOut === lost.turningPoint
    : holdsOut(solver, lost, story);
  return decider.winner !== lost.loser && isBuilt && isAsSaid && isLongest;
}

/** By the score of every column: the move named gave up the most, or else no move gave up any. */
function holdsOut(solver: Solver, { moves, given, loser }: LostGame, { holdOut }: Story): boolean {
  const lasts = (after: string) => 22 - solver.score(after) - Math.floor(after.length / 2);
  const choices = Array.from(moves, (_, ply) => moves.slice(0, ply))
    .filter((earlier) => earlier.length >= given && positionAfter(earlier).toMove === loser)
    .map((earlier) => {
      const longest = 22 + solver.score(earlier) - Math.ceil(earlier.length / 2);
      return { earlier, longest, losesIn: lasts(moves.slice(0, earlier.length + 1)) };
    });
  const most = Math.max(0, ...choices.map(({ longest, losesIn }) => longest - losesIn));
  const named = choices.find(({ earlier }) => earlier.length + 1 === holdOut?.move);
  if (!holdOut || !named) return !holdOut && most === 0;
  const { earlier, longest, losesIn } = named;
  const better = open(earlier).filter((column) => lasts(earlier + column) === longest);
  return (
    most > 0 &&
    longest - losesIn === most &&
    holdOut.longest === longest &&
    holdOut.losesIn === losesIn &&
    holdOut.better.join() === better.join()
  );
}
