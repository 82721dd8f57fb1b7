import { expect, test } from 'vitest';
import { gamesToSettle, isProvisional, NEWCOMER, rate } from '../../src/records/rating.ts';

test("the games that two newcomers' ratings need to settle count down, and come true", () => {
  let [own, other] = [NEWCOMER, NEWCOMER];
  const estimates: number[] = [];
  while (isProvisional(own)) {
    const points = estimates.push(gamesToSettle(own, true)) % 2;
    [own, other] = [
      rate(own, [{ opponent: other, points }]),
      rate(other, [{ opponent: own, points: 1 - points }]),
    ];
  }
  for (const [at, estimate] of estimates.entries())
    expect(Math.abs(estimate - (estimates.length - at))).toBeLessThanOrEqual(2);
});

test("Glickman's example", () => {
  const results = [
    { opponent: { rating: 1400, rd: 30 }, points: 1 },
    { opponent: { rating: 1550, rd: 100 }, points: 0 },
    { opponent: { rating: 1700, rd: 300 }, points: 0 },
  ];
  const { rating, rd, vol } = rate({ rating: 1500, rd: 200, vol: 0.06 }, results, 0.5);
  expect([rating.toFixed(2), rd.toFixed(2), vol.toFixed(6)]).toEqual([
    '1464.05',
    '151.52',
    '0.059996',
  ]);
});

test('a rating is provisional from a deviation of 110, which never falls below 45', () => {
  expect(NEWCOMER).toEqual({ rating: 1500, rd: 500, vol: 0.09 });
  expect([109.9, 110].map((rd) => isProvisional({ ...NEWCOMER, rd }))).toEqual([false, true]);
  const settled = { rating: 1500, rd: 45, vol: 0.001 };
  expect(rate(settled, [{ opponent: settled, points: 0.5 }]).rd).toBe(45);
});
