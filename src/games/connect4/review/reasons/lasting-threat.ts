import { CENTRE_FIRST } from '../../engine/lookahead.ts';
import type { Solver } from '../../engine/solver.ts';
import { type Cell, isFull, positionAfter } from '../../rules.ts';
import type { Explanation } from '../analysis.ts';
import { bestColumn, exactPlay } from '../best-play.ts';
import { finishOf, lastStands } from '../finish.ts';
import { isOutOfReach, isWinningCell, newThreats, playableCells, threeFor } from './threats.ts';

/** The threat must stand this soon, or the move had little to do with it. */
const BUILD_PLIES = 8;
/** The board has filled up when no more columns than this are open. */
const LAST_COLUMNS = 2;
/** How many of the winner's other ways are played out to the end. Each takes many searches. */
const MOST_LINES = 12;

/** A position that is won for the side to move: just after a mistake, or just before it. */
export interface Win {
  readonly moves: string;
  /** It is the win that the mover threw away, not the opponent's. */
  readonly isOwn: boolean;
}

/**
 * A threat that is built soon and decides the game. The winner may choose among equally quick wins,
 * but the loser's moves are never picked to suit.
 */
export function lastingThreat(solver: Solver, win: Win): Explanation | undefined {
  const score = solver.score(win.moves);
  const plain = decidedEarly(win, win.moves + exactPlay(solver, win.moves, score));
  if (plain) return plain;
  let tried = 0;
  for (const { built, cell } of waysToBuild(solver, win.moves, score, BUILD_PLIES / 2)) {
    const found =
      decidedEarly(win, built + exactPlay(solver, built, -score)) ??
      decidedEarly(win, waitOn(solver, built, score, cell.column));
    if (found || ++tried === MOST_LINES) return found;
  }
  return undefined;
}

/** Where nothing nearer can be shown: the four that best play ends in. */
export function farFour(solver: Solver, { moves, isOwn }: Win): Explanation {
  const columns = exactPlay(solver, moves, solver.score(moves));
  const cells = positionAfter(moves + columns).winning;
  const reason = {
    type: 'farFour',
    column: Number(columns.at(-1)),
    cells,
    chips: [],
    isOwn,
  } as const;
  return { reason, line: { from: moves, columns } };
}

/** Best play up to each move by which the winner makes a threat that cannot be blocked yet. */
function* waysToBuild(
  solver: Solver,
  moves: string,
  score: number,
  movesLeft: number,
): Generator<{ built: string; cell: Cell }> {
  const position = positionAfter(moves);
  for (const column of CENTRE_FIRST.filter((one) => !isFull(position, one))) {
    const next = moves + column;
    if (positionAfter(next).outcome) return;
    const cell = newThreats(moves, column).find((made) => isOutOfReach(next, made));
    if ((!cell && movesLeft === 1) || solver.scoresAtLeast(next, 1 - score)) continue;
    if (cell) yield { built: next, cell };
    if (movesLeft > 1)
      yield* waysToBuild(solver, next + bestColumn(solver, next, -score), score, movesLeft - 1);
  }
}

/** The whole game, if from the loser's turn on the winner leaves a column alone when another is as good. */
function waitOn(solver: Solver, moves: string, score: number, spared: number): string {
  const replied = moves + bestColumn(solver, moves, -score);
  const next = replied + bestColumn(solver, replied, score, spared);
  return positionAfter(next).outcome ? next : waitOn(solver, next, score, spared);
}

function decidedEarly({ moves, isOwn }: Win, played: string): Explanation | undefined {
  const winner = positionAfter(moves).toMove;
  const soon = positionAfter(
    played.slice(0, Math.min(moves.length + BUILD_PLIES, played.length - 2)),
  );
  for (const game of lastStands(played)) {
    const finish = finishOf(game);
    const cell = finish.cells.find((one) => isWinningCell(soon, one, winner));
    if (!cell) continue;
    const open = playableCells(positionAfter(game.slice(0, -2)));
    const isRowFight = finish.type === 'zugzwang' && open.length <= LAST_COLUMNS;
    const rowType = cell.row % 2 === 1 ? 'oddRow' : 'evenRow';
    const cells = [cell, ...threeFor(soon, cell, winner)];
    return {
      reason: {
        type: isRowFight ? rowType : 'lastingThreat',
        column: cell.column,
        cells,
        chips: [],
        isOwn,
      },
      line: { from: moves, columns: game.slice(moves.length) },
    };
  }
  return undefined;
}
