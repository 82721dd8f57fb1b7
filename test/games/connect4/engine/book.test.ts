import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { bookPositions, repliesTo } from '../../../../scripts/book-positions.ts';
import { BOOK_PLIES, Book, bookKey } from '../../../../src/games/connect4/engine/book.ts';
import { COLUMN_NUMBERS, positionAfter } from '../../../../src/games/connect4/rules.ts';
import { BOOK_PATH, loadBook, loadSolver } from '../../../../src/games/connect4/worker/load.ts';
import { tempFolder } from '../../../support/scratch.ts';
import { seeded } from '../../../support/seeded.ts';

describe('the opening book', () => {
  const book = loadBook();
  const positions = bookPositions();
  const deepest = positions.filter((moves) => moves.length === BOOK_PLIES);

  test('holds every unfinished position up to ply 8 and no other, in under 1 MB', () => {
    expect(positions).toHaveLength(129_498);
    expect(deepest).toHaveLength(91_295);
    expect(positions.filter((moves) => book.score(moves) === undefined)).toEqual([]);
    expect(book.size).toBe(positions.length);
    expect(statSync(BOOK_PATH).size).toBeLessThan(1_000_000);
  });

  test('knows the seven openings without a search', () => {
    const solver = loadSolver();
    expect([solver.value(''), solver.score('')]).toEqual([1, 1]);
    const forSecond = COLUMN_NUMBERS.map((column) => solver.score(String(column)));
    expect(forSecond).toEqual([2, 1, 0, -1, 0, 1, 2]);
    expect(solver.nodes).toBe(0);
  });

  test('gives each position the score of its best reply', () => {
    const result = (reply: string) =>
      positionAfter(reply).outcome
        ? 22 - Math.ceil(reply.length / 2)
        : 0 - Number(book.score(reply));
    const wrong = positions.filter(
      (moves) =>
        moves.length < BOOK_PLIES &&
        book.score(moves) !== Math.max(...repliesTo(moves).map(result)),
    );
    expect(wrong).toEqual([]);
  });

  test('agrees with a fresh search on a sample of its deepest positions', () => {
    const random = seeded(3);
    const solver = loadSolver({ book: false });
    for (const moves of deepest.filter(() => random() < 10 / deepest.length)) {
      expect(book.score(moves), moves).toBe(solver.score(moves));
    }
  });
});

describe("the book's format", () => {
  test('has one key for transpositions and mirror images', () => {
    expect(bookKey('4453')).toBe(bookKey('5344'));
    expect(bookKey('4453')).toBe(bookKey('4435'));
    expect(bookKey('45')).not.toBe(bookKey('54'));
    expect(bookKey('4453')).toBe(Number.parseInt('0010120200', 3));
  });

  test('lets an unfinished book answer only what it holds', () => {
    const path = join(tempFolder(onTestFinished), 'book.bin');
    const scores = new Map([
      [bookKey('4'), -1],
      [bookKey('1'), 2],
      [bookKey('3'), 0],
    ]);
    writeFileSync(path, Book.encode(scores));
    const partial = loadBook(path);
    expect(['7', '2', '5', '4'].map((moves) => partial.score(moves))).toEqual([
      2,
      undefined,
      0,
      -1,
    ]);
  });
});
