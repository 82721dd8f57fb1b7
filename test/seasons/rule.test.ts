import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isPastPodium, placed, stepsOf } from '../../src/features/seasons/table.ts';
import { endOfMonth, monthIn } from '../../src/records/months.ts';
import {
  type Earnings,
  pointsForPlace,
  pointsForSolve,
  pointsOf,
  withTournament,
} from '../../src/records/season-rule.ts';

const SEEDED = { seed: 21, numRuns: 200 };
const pointsFor = (field: number[]) => field.map((place) => pointsForPlace(place, field));
const rowsOf = (points: number[]) =>
  points.map((own, at) => ({ person: { id: `${at}`, name: `P${at}` }, points: own }));

test('a daily puzzle earns 3, 2, and then 1', () => {
  expect([1, 2, 3, 9].map(pointsForSolve)).toEqual([3, 2, 1, 1]);
});

test('a tournament earns 2, and 2 for each of the top ten below', () => {
  expect(pointsFor([1, 2])).toEqual([4, 2]);
  expect(pointsFor([1, 1, 1])).toEqual([2, 2, 2]);
  expect(pointsFor([1, 2, 3, 3])).toEqual([8, 6, 2, 2]);
  const knockout = [1, 2, 3, 3, 5, 5, 5, 5, ...Array<number>(8).fill(9)];
  expect([...new Set(pointsFor(knockout))]).toEqual([20, 18, 14, 6, 2]);
  const arena = Array.from({ length: 128 }, (_, at) => at + 1);
  expect(pointsFor(arena).slice(0, 12)).toEqual([20, 18, 16, 14, 12, 10, 8, 6, 4, 2, 2, 2]);
});

test('a month of tournaments between two friends is worth one big win', () => {
  let earnings: Earnings = { name: 'Ada', puzzles: {}, tournaments: [] };
  for (let n = 0; n < 1000; n++) earnings = withTournament(earnings, pointsForPlace(1, [1, 2]));
  expect(pointsOf(earnings).total).toBe(20);
  expect(pointsOf(withTournament(earnings, 2)).total).toBe(20);
  expect(pointsOf(withTournament(earnings, 20)).total).toBe(36);
});

test('a place is one more than the number of players ahead', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 6 }), { maxLength: 30 }), (points) => {
      for (const row of placed(rowsOf(points)))
        expect(row.place).toBe(1 + points.filter((other) => other > row.points).length);
    }),
    SEEDED,
  );
});

test('reading stops only where the rest cannot change the podium', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 4 }), { maxLength: 12 }), (points) => {
      const rows = rowsOf(points.toSorted((a, b) => b - a));
      const starts = rows.map((_, at) => rows.slice(0, at));
      for (const start of starts.filter(isPastPodium))
        expect(stepsOf(start)).toEqual(stepsOf(rows));
    }),
    SEEDED,
  );
});

test.for([
  ['UTC', '2027-01', '2027-02-01T00:00Z'],
  ['America/Sao_Paulo', '2026-12', '2027-01-01T03:00Z'],
  ['-03:00', '2028-02', '2028-03-01T03:00Z'],
  ['Europe/Berlin', '2027-03', '2027-03-31T22:00Z'],
  ['Asia/Kathmandu', '2027-01', '2027-01-31T18:15Z'],
  // Its clocks jumped over that midnight.
  ['America/Asuncion', '2023-09', '2023-10-01T04:00Z'],
] as const)('in %s, %s ends at %s', ([zone, month, end]) => {
  const at = Date.parse(end);
  expect(endOfMonth(zone, month)).toBe(at);
  expect(monthIn(zone, at - 1)).toBe(month);
  expect(monthIn(zone, at)).not.toBe(month);
});
