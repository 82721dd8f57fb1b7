import { type Colour, opposite } from '../../../two-player/colour.ts';
import {
  type Cell,
  COLUMN_NUMBERS,
  chipAt,
  type Position,
  positionAfter,
  ROWS,
} from '../../rules.ts';

export const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
] as const;

const CELLS = COLUMN_NUMBERS.flatMap((column) =>
  Array.from({ length: ROWS }, (_, below) => ({ column, row: below + 1 })),
);

/** Where a chip dropped in the column would land. */
export function landing(position: Position, column: number): Cell {
  return { column, row: (position.stacks[column - 1]?.length ?? 0) + 1 };
}

export function playableCells(position: Position): Cell[] {
  return COLUMN_NUMBERS.map((column) => landing(position, column)).filter(({ row }) => row <= ROWS);
}

/** The chips with which one more in `cell` would make four in a row. Empty if it would not. */
export function threeFor(position: Position, cell: Cell, colour: Colour): Cell[] {
  for (const [across, up] of DIRECTIONS) {
    const run: Cell[] = [];
    for (const way of [-1, 1]) {
      for (let step = way; ; step += way) {
        const next = { column: cell.column + step * across, row: cell.row + step * up };
        if (chipAt(position, next) !== colour) break;
        run.push(next);
      }
    }
    if (run.length >= 3) return run;
  }
  return [];
}

/** Those of the cells that are filled, each once. */
function chipsAmong(position: Position, cells: readonly Cell[]): Cell[] {
  const byPlace = new Map(cells.map((cell) => [`${cell.column},${cell.row}`, cell]));
  return [...byPlace.values()].filter((cell) => chipAt(position, cell));
}

export function isWinningCell(position: Position, cell: Cell, colour: Colour): boolean {
  return cell.row <= ROWS && threeFor(position, cell, colour).length > 0;
}

/** Where the side to move can make four at once. */
export function wins(position: Position): Cell[] {
  return playableCells(position).filter((cell) => isWinningCell(position, cell, position.toMove));
}

/** Where the side to move must block. */
export function threats(position: Position): Cell[] {
  const opponent = opposite(position.toMove);
  return playableCells(position).filter((cell) => isWinningCell(position, cell, opponent));
}

/** The empty cells that a move turns into winning cells of its player. */
export function newThreats(moves: string, column: number): Cell[] {
  const before = positionAfter(moves);
  const after = positionAfter(moves + column);
  const colour = before.toMove;
  return CELLS.filter(
    (cell) =>
      !chipAt(after, cell) &&
      isWinningCell(after, cell, colour) &&
      !isWinningCell(before, cell, colour),
  );
}

/** Whether the cell under this one is still empty, so that nobody can play it yet. */
export function isOutOfReach(moves: string, { column, row }: Cell): boolean {
  return landing(positionAfter(moves), column).row < row;
}

/** A win in which every move threatens four, so that the other side can only block. */
export interface Attack {
  /** The attacker's moves. The last threatens two fours at once. */
  readonly drops: readonly [Cell, ...Cell[]];
  /** The cells of those two fours: both playable, or one above the other. */
  readonly ends: readonly [Cell, Cell];
  /** The chips of those two fours that are on the board before the first drop. */
  readonly chips: readonly Cell[];
}

/** The shortest attack for the side to move, which must have no four to make at once. */
export function findAttack(
  moves: string,
  mostDrops = Number.POSITIVE_INFINITY,
): Attack | undefined {
  const queue: { moves: string; drops?: Attack['drops'] }[] = [{ moves }];
  // Threats can come in any order, so most lines meet again.
  const seen = new Set<string>();
  for (const line of queue) {
    for (const drop of playableCells(positionAfter(line.moves))) {
      const position = positionAfter(line.moves + drop.column);
      const [block, another] = threats(position);
      if (!block || wins(position).length > 0) continue;
      const drops: Attack['drops'] = line.drops ? [...line.drops, drop] : [drop];
      const blocked = `${line.moves}${drop.column}${block.column}`;
      const second = another ?? wins(positionAfter(blocked))[0];
      if (second) {
        const start = positionAfter(moves);
        const fours = [block, second].flatMap((end) => threeFor(position, end, start.toMove));
        return { drops, ends: [block, second], chips: chipsAmong(start, fours) };
      }
      const key = positionAfter(blocked).stacks.join('/');
      if (drops.length < mostDrops && !seen.has(key)) queue.push({ moves: blocked, drops });
      seen.add(key);
    }
  }
  return undefined;
}
