import { type Colour, opposite } from '../two-player/colour.ts';

export const COLUMNS = 7;
export const ROWS = 6;

/** Columns count from 1 on the left, and rows from 1 at the bottom. */
export interface Cell {
  readonly column: number;
  readonly row: number;
}

export interface Position {
  /** Each column's chips from the bottom up. */
  readonly stacks: readonly (readonly Colour[])[];
  readonly toMove: Colour;
  readonly last?: Cell;
  readonly outcome?: Colour | 'tie';
  /** The chips that won: four or more, in one line or several. */
  readonly winning: readonly Cell[];
}

export const COLUMN_NUMBERS = Array.from({ length: COLUMNS }, (_, index) => index + 1);

const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
] as const;

export type Illegality =
  | { readonly cause: 'notColumn' | 'afterWin'; readonly move: number }
  | { readonly cause: 'fullColumn'; readonly move: number; readonly column: number };

export class IllegalMove extends Error {
  constructor(readonly fault: Illegality) {
    super(`move ${fault.move} ${inWords(fault)}`);
  }
}

function inWords(fault: Illegality): string {
  if (fault.cause === 'fullColumn') return `is in full column ${fault.column}`;
  if (fault.cause === 'afterWin') return 'comes after the game was won';
  return `is not a column from 1 to ${COLUMNS}`;
}

export function chipAt(position: Pick<Position, 'stacks'>, cell: Cell): Colour | undefined {
  return position.stacks[cell.column - 1]?.[cell.row - 1];
}

export function isFull(position: Position, column: number): boolean {
  return chipAt(position, { column, row: ROWS }) !== undefined;
}

/** One click asks for the same few positions a dozen times. */
let latest: { readonly moves: string; readonly position: Position } | undefined;

/** Plays a string of column digits, red first. Throws `IllegalMove` with the cause. */
export function positionAfter(moves: string): Position {
  if (latest?.moves !== moves) latest = { moves, position: play(moves) };
  return latest.position;
}

function play(moves: string): Position {
  const stacks = COLUMN_NUMBERS.map((): Colour[] => []);
  let toMove: Colour = 'red';
  let last: Cell | undefined;
  let winning: Cell[] = [];
  let played = 0;
  for (const digit of moves) {
    played++;
    const column = Number(digit);
    const stack = stacks[column - 1];
    if (!stack) throw new IllegalMove({ cause: 'notColumn', move: played });
    if (winning.length > 0) throw new IllegalMove({ cause: 'afterWin', move: played });
    if (stack.length === ROWS) throw new IllegalMove({ cause: 'fullColumn', move: played, column });
    last = { column, row: stack.push(toMove) };
    winning = linesThrough(stacks, last, toMove);
    toMove = opposite(toMove);
  }
  const tie = played === COLUMNS * ROWS ? 'tie' : undefined;
  return { stacks, toMove, last, winning, outcome: winning.length > 0 ? opposite(toMove) : tie };
}

function linesThrough(stacks: Position['stacks'], cell: Cell, colour: Colour): Cell[] {
  const others: Cell[] = [];
  for (const [across, up] of DIRECTIONS) {
    const run: Cell[] = [];
    for (let way = -1; way <= 1; way += 2) {
      let column = cell.column + way * across;
      let row = cell.row + way * up;
      while (column > 0 && row > 0 && stacks[column - 1]?.[row - 1] === colour) {
        run.push({ column, row });
        column += way * across;
        row += way * up;
      }
    }
    if (run.length >= 3) others.push(...run);
  }
  return others.length > 0 ? [cell, ...others] : others;
}
