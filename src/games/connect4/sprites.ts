import type { Sprite } from '../../ui/screen.ts';
import type { Colour } from '../two-player/colour.ts';
import { type Cell, COLUMN_NUMBERS, chipAt, type Position } from './rules.ts';

const empty = { name: 'empty', fallback: '🟦' };

// Unicode's black circle vanishes on the dark theme, so a framed square stands in for black.
const chips = {
  red: {
    plain: { name: 'red', fallback: '🔴' },
    last: { name: 'red_last', fallback: '⭕' },
    winning: { name: 'red_win', fallback: '⭐' },
  },
  black: {
    plain: { name: 'black', fallback: '🔳' },
    last: { name: 'black_last', fallback: '🔲' },
    winning: { name: 'black_win', fallback: '⭐' },
  },
};

/** A chip out of the frame, to stand beside a name. */
export function chipSprite(colour: Colour): Sprite {
  return { name: `${colour}_chip`, fallback: chips[colour].plain.fallback };
}

/** A column's head: its digit, on a shape of its own. */
export function columnSprite(column: number): Sprite {
  return { name: `column_${column}`, fallback: `${column}\ufe0f\u20e3` };
}

/** That shape alone, to stand beside the digit on the column's button. */
export function shapeSprite(column: number): Sprite {
  return { name: `shape_${column}`, fallback: columnSprite(column).fallback };
}

export function cellSprite(position: Position, cell: Cell): Sprite {
  const colour = chipAt(position, cell);
  if (!colour) return empty;
  const isHere = (other?: Cell): boolean => other?.column === cell.column && other.row === cell.row;
  if (position.winning.some(isHere)) return chips[colour].winning;
  return isHere(position.last) ? chips[colour].last : chips[colour].plain;
}

export const boardSprites: readonly Sprite[] = [
  empty,
  ...Object.values(chips.red),
  ...Object.values(chips.black),
  ...COLUMN_NUMBERS.map(columnSprite),
];

export const sprites: readonly Sprite[] = [
  ...boardSprites,
  chipSprite('red'),
  chipSprite('black'),
  ...COLUMN_NUMBERS.map(shapeSprite),
];
