import {
  longestDefence,
  losesWithin,
  movesToWin,
} from '../../src/games/connect4/puzzle/forced-win.ts';
import { ThreatBoard } from '../../src/games/connect4/puzzle/threat-board.ts';
import { positionAfter } from '../../src/games/connect4/rules.ts';

const LONGEST_WIN = 5;

/** src/games/connect4/puzzle/README.md explains each. */
type Theme = 'zugzwang' | 'counter' | 'quiet' | 'stack' | 'open' | 'fork';

export interface Entry {
  readonly moves: string;
  readonly winIn: number;
  readonly rating: number;
  readonly theme: Theme;
}

/** One of the solver's moves in the line of best play, short of the four itself. */
interface Turn {
  readonly column: number;
  readonly isBlock: boolean;
  /** The columns in which it threatens four at once. */
  readonly threats: readonly number[];
  readonly reply: number;
}

/** The puzzle that a position makes, if it makes a sound one. */
export function examine(moves: string): Entry | undefined {
  const board = new ThreatBoard(moves);
  if (board.threats().length > 0) return undefined;
  const winIn = movesToWin(board, LONGEST_WIN);
  if (winIn < 2 || winIn > LONGEST_WIN) return undefined;
  if (board.openColumns().length < 3 || winningMoves(board, winIn).length !== 1) return undefined;
  const line = bestLine(moves, winIn);
  return { moves, winIn, rating: rate(moves, line), theme: themeOf(moves, line) };
}

function winningMoves(board: ThreatBoard, winIn: number): number[] {
  return board
    .openColumns()
    .filter((column) => board.after(column, () => losesWithin(board, winIn - 1)));
}

function bestLine(moves: string, winIn: number): Turn[] {
  const board = new ThreatBoard(moves);
  const line: Turn[] = [];
  for (let left = winIn; left > 1; left--) {
    const [column] = winningMoves(board, left);
    if (!column) throw new Error(`${moves} is no win in ${winIn}`);
    const isBlock = board.threats().length > 0;
    board.play(column);
    const reply = longestDefence(board, left - 1);
    line.push({ column, isBlock, threats: board.threats(), reply });
    board.play(reply);
  }
  return line;
}

function themeOf(moves: string, line: readonly Turn[]): Theme {
  const threats = line.at(-1)?.threats ?? [];
  if (threats.length === 0) return 'zugzwang';
  if (line.some(({ isBlock }) => isBlock)) return 'counter';
  if (line[0]?.threats.length === 0) return 'quiet';
  if (threats.length === 1) return 'stack';
  return endsInOpenThree(moves, line) ? 'open' : 'fork';
}

/** Whether the last reply blocks one end of a three, and the four is made at the other. */
function endsInOpenThree(moves: string, line: readonly Turn[]): boolean {
  const { last: block } = positionAfter(playOut(moves, line));
  const { last: end, winning } = finalPosition(moves, line);
  if (!block || !end || Math.abs(block.column - end.column) !== 4) return false;
  return [1, 2, 3].every((step) =>
    winning.some(
      ({ column, row }) =>
        column === end.column + ((block.column - end.column) * step) / 4 &&
        row === end.row + ((block.row - end.row) * step) / 4,
    ),
  );
}

/** A model of what makes a win hard to find. The puzzles' README states it in words. */
function rate(moves: string, line: readonly Turn[]): number {
  const board = new ThreatBoard(moves);
  const others = board
    .openColumns()
    .filter((column) => column !== line[0]?.column)
    .filter((column) => !board.after(column, () => board.winningColumn()));
  const decoys = others.filter((column) => board.after(column, () => board.threats().length > 0));
  const quiet = line.filter(({ threats, isBlock }) => threats.length === 0 && !isBlock);
  const { last, winning } = finalPosition(moves, line);
  const diagonal = winning.some(({ column, row }) => column !== last?.column && row !== last?.row);
  return (
    760 +
    280 * (line.length - 1) +
    140 * quiet.length +
    15 * others.length +
    60 * decoys.length +
    (diagonal ? 110 : 0)
  );
}

function playOut(moves: string, line: readonly Turn[]): string {
  return moves + line.map(({ column, reply }) => `${column}${reply}`).join('');
}

function finalPosition(moves: string, line: readonly Turn[]): ReturnType<typeof positionAfter> {
  const played = playOut(moves, line);
  return positionAfter(`${played}${new ThreatBoard(played).winningColumn()}`);
}
