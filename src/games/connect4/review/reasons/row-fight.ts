import { opposite } from '../../../two-player/state.ts';
import type { Solver } from '../../engine/solver.ts';
import { positionAfter } from '../../rules.ts';
import type { JudgedMove, Reason } from '../analysis.ts';
import { exactPlay } from '../best-play.ts';
import { isWinningCell, playableCells, threats, threeFor } from './threats.ts';

/** The winning cell must be won this soon, or the move had little to do with it. */
const FIGHT_PLIES = 8;
/** The board has filled up when no more columns than this are open. */
const LAST_COLUMNS = 2;
/** A win with this score or more ends before that can be. */
const QUICK_WIN = 7;
/** Before this, exact scores take long, and no row is being fought for yet. */
const EARLIEST_PLY = 10;

/** A win, allowed or thrown away, that comes only when the loser has run out of safe moves. */
export function rowFight(solver: Solver, move: JudgedMove): Reason | undefined {
  const { earlier, column, before, after } = move;
  if (earlier.length < EARLIEST_PLY) return undefined;
  const allowed = after === -1 ? waitingWin(solver, earlier + column, false) : undefined;
  return allowed ?? (before === 1 ? waitingWin(solver, earlier, true) : undefined);
}

/** The side to move wins. Does it win by waiting until the other must play under its cell? */
function waitingWin(solver: Solver, moves: string, isOwn: boolean): Reason | undefined {
  if (solver.scoresAtLeast(moves, QUICK_WIN)) return undefined;
  const game = moves + exactPlay(solver, moves, solver.score(moves, 1));
  const { last, toMove } = positionAfter(game);
  const winner = opposite(toMove);
  const cornered = positionAfter(game.slice(0, -2));
  const hasFilledUp = playableCells(cornered).length <= LAST_COLUMNS;
  if (!last || !hasFilledUp || threats(cornered).length > 0) return undefined;
  const soon = positionAfter(game.slice(0, Math.min(moves.length + FIGHT_PLIES, game.length - 2)));
  if (!isWinningCell(soon, last, winner)) return undefined;
  const cells = [last, ...threeFor(soon, last, winner)];
  const type = last.row % 2 === 1 ? 'oddRow' : 'evenRow';
  return { type, column: last.column, cells, chips: [], isOwn };
}
