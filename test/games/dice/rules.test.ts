import { expect, test } from 'vitest';
import { type Dice, handOf, PAYOUTS, totalsOf } from '../../../src/games/dice/rules.ts';

const FACES = [1, 2, 3, 4, 5, 6];
const ROLLS = FACES.flatMap((a) =>
  FACES.flatMap((b) => FACES.flatMap((c) => FACES.map((d) => [a, b, c, d]))),
);
const PICKS = [[], [0], [1], [2], [3], [0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];

const net = (dice: Dice) => PAYOUTS[handOf(dice)];
const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

function expectedNet(dice: Dice, [first, ...rest]: number[]): number {
  if (first === undefined) return net(dice);
  return mean(FACES.map((face) => expectedNet(dice.with(first, face), rest)));
}

const bestNet = (dice: Dice) => Math.max(...PICKS.map((picks) => expectedNet(dice, picks)));

test('all 1,296 rolls get the hand that their sorted faces spell', () => {
  const counts = { Quad: 0, Triple: 0, 'Two-Pair': 0, Junker: 0 };
  for (const roll of ROLLS) {
    const faces = roll.toSorted((a, b) => a - b).join('');
    const patterns = {
      Quad: /(.)\1\1\1/,
      Triple: /(.)\1\1/,
      'Two-Pair': /(.)\1(.)\2/,
      Junker: /./,
    };
    expect(handOf(roll)).toBe(Object.entries(patterns).find(([, p]) => p.test(faces))?.[0]);
    counts[handOf(roll)]++;
  }
  expect(counts).toEqual({ Quad: 6, Triple: 120, 'Two-Pair': 90, Junker: 1080 });
});

test.each([
  [[6, 6, 6, 6], [], 108, 108],
  [[6, 6, 6, 1], [3], 23, 6],
  [[6, 6, 1, 1], [2, 3], 14 / 3, 4],
  [[6, 6, 1, 2], [2, 3], 14 / 3, -1],
  [[1, 2, 3, 4], [0, 1], -1 / 3, -1],
])('the payouts make the best choice for %j worth its known value', (roll, picks, best, kept) => {
  expect(expectedNet(roll, picks)).toBeCloseTo(best, 10);
  expect(bestNet(roll)).toBeCloseTo(best, 10);
  expect(net(roll)).toBe(kept);
});

test('a round nets 1/2 without re-rolls and 589/108 with best play', () => {
  expect(mean(ROLLS.map(net))).toBe(0.5);
  expect(mean(ROLLS.map(bestNet))).toBeCloseTo(589 / 108, 10);
});

test('totals keep rounds apart from wins and losses', () => {
  expect(totalsOf({ Quad: 1, Triple: 2, 'Two-Pair': 1, Junker: 3 })).toEqual({
    rounds: 7,
    roundsWon: 4,
    wins: 124,
    losses: 3,
  });
});
