import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import {
  dailyPuzzle,
  PUZZLES_PATH,
  practicePuzzle,
  puzzleById,
} from '../../../../src/games/connect4/puzzle/bank.ts';
import { DAILIES } from '../../../../src/games/connect4/puzzle/numbers.ts';
import { seededDice } from '../../../support/dice.ts';
import { PlainGame } from './plain-search.ts';

const MONDAY = Date.UTC(2026, 11, 21) / 86_400_000;
const lines = readFileSync(PUZZLES_PATH, 'utf8').trimEnd().split('\n');
const all = lines.map((_, index) => puzzleById(index + 1));

const hash = (text) => createHash('sha256').update(text).digest('hex').slice(0, 32);
const range = (length) => Array.from({ length }, (_, index) => index);

describe('the shipped puzzles', () => {
  // Players' records hold ids and days. Pin appended puzzles separately, and never change these.
  it('keep their ids and their days', () => {
    const pinned = JSON.stringify(all.slice(0, 6027), ['id', 'moves', 'winIn', 'rating']);
    expect(hash(pinned)).toBe('b8460ff5012d582c04ef8c6af00448dc');
    const days = range(6000).map((day) => dailyPuzzle(MONDAY - 2000 + day).id);
    expect(hash(days.join())).toBe('938df23188b1b16026253597065c6b3e');
  });

  it.each([2, 3, 4, 5])('win in %i by one first move, and no sooner', (winIn) => {
    const roll = seededDice(winIn);
    const pool = all.filter((puzzle) => puzzle.winIn === winIn);
    for (const _ of range(25)) {
      const { moves } = pool[roll(pool.length) - 1];
      const game = new PlainGame(moves);
      expect(game.threats(), moves).toEqual([]);
      expect(game.wins(winIn - 1), moves).toBe(false);
      const winners = game.open().filter((column) => game.moveWins(column, winIn));
      expect(winners, moves).toHaveLength(1);
    }
  });

  it('hold no repeats or mirror images', () => {
    const keys = all.map(({ moves }) => {
      const { stacks } = new PlainGame(moves);
      return [stacks.join('|'), stacks.toReversed().join('|')].sort((a, b) =>
        a.localeCompare(b),
      )[0];
    });
    expect(new Set(keys).size).toBe(all.length);
  });

  it('have no id outside the file', () => {
    for (const id of [0, -1, 1.5, Number.NaN, all.length + 1]) {
      expect(puzzleById(id)).toBeUndefined();
    }
  });
});

describe('the daily puzzle', () => {
  it('is new each day for five years', () => {
    const ids = range(5 * 365).map((day) => dailyPuzzle(MONDAY + day).id);
    expect(new Set(ids).size).toBe(ids.length);
  });

  it('gets harder from Monday to Sunday, also before the first week and after the last', () => {
    for (let week = -300; week < 600; week++) {
      const ratings = range(7).map((day) => dailyPuzzle(MONDAY + 7 * week + day).rating);
      expect(range(6).filter((day) => ratings[day] >= ratings[day + 1])).toEqual([]);
    }
  });

  it("never has the day before's theme", () => {
    const theme = (day) => lines[dailyPuzzle(MONDAY + day).id - 1].split(' ')[3];
    expect(range(DAILIES).filter((day) => theme(day) === theme(day + 1))).toEqual([]);
  });
});

describe('a practice puzzle', () => {
  it('is near the rating, and is no daily', () => {
    const roll = seededDice(1);
    for (let rating = 800; rating <= 2300; rating += 20) {
      const puzzle = practicePuzzle(rating, [], roll);
      expect(Math.abs(puzzle.rating - rating)).toBeLessThanOrEqual(200);
      expect(puzzle.id).toBeGreaterThan(DAILIES);
    }
  });

  it('is the easiest or the hardest kind for a rating off the scale', () => {
    expect(practicePuzzle(0, [], (sides) => sides).rating).toBeLessThan(1000);
    expect(practicePuzzle(4000, [], (sides) => sides).rating).toBeGreaterThan(2000);
  });

  it('avoids the recent ones while any other is left, and then still comes', () => {
    const ids = all.map(({ id }) => id);
    expect(practicePuzzle(1500, ids.slice(0, -1), seededDice(2))).toEqual(all.at(-1));
    expect(practicePuzzle(1500, ids, seededDice(2)).id).toBeGreaterThan(DAILIES);
  });
});
