// How a game was lost, which can be told even where the loser made no mistake.

import { type Colour, colourToMove, opposite } from '../../two-player/colour.ts';
import type { Solver } from '../engine/solver.ts';
import { type Cell, COLUMNS, positionAfter, ROWS } from '../rules.ts';
import type { Line, Mistake } from './analysis.ts';
import { bestPlay, exactPlay } from './best-play.ts';
import { type Finish, finishOf } from './finish.ts';
import { isWinningCell, landing, playableCells, threeFor } from './reasons/threats.ts';

/** How much of a drawn ending to show. */
const LEVEL_PLIES = 8;
const CHIPS_EACH = (COLUMNS * ROWS) / 2;

export interface LostGame {
  readonly moves: string;
  readonly given: number;
  /** By a four, by resigning or on time. */
  readonly loser: Colour;
  readonly turningPoint?: Mistake;
}

export interface Story {
  /** The position to picture, and what to ring on it. */
  readonly shown: string;
  readonly marks: readonly Cell[];
  /** The moves that lead to the end. Those past the game's own are best play. */
  readonly line: Line;
  /** Absent where a game that ended early was level. */
  readonly decider?: Decider;
  /** Where the loser was not lost on the board: the column that best play goes on in. */
  readonly goesOn?: number;
  /** The loser's move that gave up most. Absent if none could have held out longer. */
  readonly holdOut?: Mistake;
}

export interface Decider {
  readonly type: Finish['type'];
  readonly winner: Colour;
  /** Each deciding cell, with the move that made it a winning cell. */
  readonly threats: readonly (Cell & { readonly builtOn: number })[];
}

export function tellStory(solver: Solver, lost: LostGame): Story {
  const { moves, loser, turningPoint } = lost;
  const score = positionAfter(moves).outcome ? undefined : solver.score(moves);
  if (score === 0) {
    const columns = bestPlay(solver, moves, 0, LEVEL_PLIES);
    const goesOn = Number(columns[0]);
    const marks = [landing(positionAfter(moves), goesOn)];
    return { shown: moves, marks, line: { from: moves, columns }, goesOn };
  }
  const game = score === undefined ? moves : moves + exactPlay(solver, moves, score);
  const decider = deciderOf(game);
  const shown = game.slice(0, -2);
  const marks = decider.threats.flatMap(({ column, row, builtOn }) => [
    { column, row },
    ...threeFor(positionAfter(game.slice(0, builtOn)), { column, row }, decider.winner),
  ]);
  if (decider.type === 'zugzwang') marks.push(...cellsUncovered(shown));
  const start = Math.min(moves.length, ...decider.threats.map(({ builtOn }) => builtOn - 1));
  const told = {
    shown,
    marks: unique(marks),
    decider,
    line: { from: game.slice(0, start), columns: game.slice(start) },
  };
  if (decider.winner === loser) return { ...told, goesOn: Number(game[moves.length]) };
  return { ...told, holdOut: turningPoint ?? hastiest(solver, lost) };
}

/** The winning cell that each open column would hand over. */
function cellsUncovered(cornered: string): Cell[] {
  return playableCells(positionAfter(cornered)).map(({ column, row }) => ({
    column,
    row: row + 1,
  }));
}

function deciderOf(game: string): Decider {
  const winner = opposite(colourToMove(game));
  const { type, cells } = finishOf(game);
  const threats = cells.map((cell) => {
    let builtOn = 1;
    while (!isWinningCell(positionAfter(game.slice(0, builtOn)), cell, winner)) builtOn++;
    return { ...cell, builtOn };
  });
  return { type, winner, threats };
}

/** In a game that was lost all along, the move that shortened it most. Of equals, the latest. */
function hastiest(solver: Solver, { moves, given, loser }: LostGame): Mistake | undefined {
  let worst: { move: number; best: number; lost: number } | undefined;
  for (let move = moves.length; move > given; move--) {
    const earlier = moves.slice(0, move - 1);
    if (colourToMove(earlier) !== loser) continue;
    const played = solver.score(moves.slice(0, move));
    const best = -solver.score(earlier, played);
    if (played - best > (worst?.lost ?? 0)) worst = { move, best, lost: played - best };
  }
  if (!worst) return undefined;
  const { move, best, lost } = worst;
  const earlier = moves.slice(0, move - 1);
  const better = playableCells(positionAfter(earlier))
    .map(({ column }) => column)
    .filter((column) => !solver.scoresAtLeast(earlier + column, best + 1));
  const longest = CHIPS_EACH + 1 - best - Math.floor(move / 2);
  return { move, before: -1, after: -1, better, losesIn: longest - lost, longest };
}

function unique(cells: readonly Cell[]): Cell[] {
  return [...new Map(cells.map((cell) => [`${cell.column},${cell.row}`, cell])).values()];
}
