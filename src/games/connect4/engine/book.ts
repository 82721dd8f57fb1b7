import { COLUMN_NUMBERS } from '../rules.ts';

export const BOOK_PLIES = 8;

/**
 * Names a position and its mirror image with one number. In base 3 it spells each column from the
 * bottom up, 1 for the first player's chip and 2 for the second's, with a 0 between columns.
 */
export function bookKey(moves: string): number {
  const columns = COLUMN_NUMBERS.map(() => '');
  for (let ply = 0; ply < moves.length; ply++) {
    columns[Number(moves[ply]) - 1] += ply % 2 === 0 ? '1' : '2';
  }
  const spell = (): number => Number.parseInt(columns.join('0'), 3);
  const forwards = spell();
  columns.reverse();
  return Math.min(forwards, spell());
}

const KEY_SHIFT = 6;
/** Added to a score, so that it is stored without a sign. */
const ZERO = 32;

/** The scores of early positions: sorted little-endian 32-bit words, each a key and its score. */
export class Book {
  private readonly words: Uint32Array;

  constructor(bytes: Uint8Array) {
    this.words = new Uint32Array(new Uint8Array(bytes).buffer);
  }

  static encode(scores: ReadonlyMap<number, number>): Uint32Array {
    return Uint32Array.from(scores, ([key, score]) => (key << KEY_SHIFT) + ZERO + score).sort();
  }

  get size(): number {
    return this.words.length;
  }

  score(moves: string): number | undefined {
    if (moves.length > BOOK_PLIES) return undefined;
    const key = bookKey(moves);
    let low = 0;
    let high = this.size;
    while (low < high) {
      const middle = (low + high) >>> 1;
      const word = this.words[middle] ?? 0;
      if (word >>> KEY_SHIFT === key) return word - (key << KEY_SHIFT) - ZERO;
      if (word >>> KEY_SHIFT < key) low = middle + 1;
      else high = middle;
    }
    return undefined;
  }
}
