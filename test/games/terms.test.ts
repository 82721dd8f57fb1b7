import { expect, test } from 'vitest';
import { bookKey } from '../../src/games/connect4/engine/book.ts';
import { BALANCED_OPENINGS, openingAt, rollOpening } from '../../src/games/connect4/openings.ts';
import { COLUMN_NUMBERS } from '../../src/games/connect4/rules.ts';
import { loadSolver } from '../../src/games/connect4/worker/load.ts';
import { termsFrom } from '../../src/games/two-player/terms.ts';

const host = { turnSeconds: 300, idleSeconds: 600 };
const termsOf = (clock: string) => termsFrom({ clock }, 'daily', {}, host);

test.for([
  ['1+0', 60, 0],
  ['3+2', 180, 2],
  [' 10 + 5 ', 600, 5],
  ['１０＋５', 600, 5],
  ['３　＋　２', 180, 2],
  ['5|3', 300, 3],
  ['5', 300, 0],
  ['1.5+1', 90, 1],
  ['1,5+1', 90, 1],
  ['2:30+1', 150, 1],
  ['3 min + 2 s', 180, 2],
  ['3分+2秒', 180, 2],
  ['30+60', 1800, 60],
] as const)('the clock %j is %i s and %i s a move', ([clock, turnSeconds, incrementSeconds]) => {
  expect(termsOf(clock)).toEqual({
    turnSeconds,
    incrementSeconds,
    isBlitz: true,
    idleSeconds: 600,
  });
});

test.for([
  '',
  'fast',
  '0+5',
  '0.5+0',
  '31+0',
  '3+61',
  '-3+2',
  '3+',
  '+2',
  '3+2+1',
  '1e1+0',
  '3 2',
  '9'.repeat(400),
])('the clock %j is refused with the right form', (clock) => {
  expect(() => termsOf(clock)).toThrow('clock.form');
});

test('a clock goes with blitz, and with no other pace', () => {
  expect(termsFrom({ pace: 'blitz', clock: '1+0' }, 'live', {}, host).turnSeconds).toBe(60);
  expect(() => termsFrom({ pace: 'daily', clock: '1+0' }, 'live', {}, host)).toThrow('withPace');
});

test('the balanced openings are exactly those that the solver calls drawn', () => {
  const solver = loadSolver();
  const longer = (lines: string[]) => lines.flatMap((line) => COLUMN_NUMBERS.map((c) => line + c));
  const drawn = longer(longer(longer(['']))).filter((moves) => solver.value(moves) === 0);
  expect(drawn).toHaveLength(72);
  expect(BALANCED_OPENINGS).toEqual(drawn);
});

test('any opening can come up, and no position comes twice in a run', () => {
  const all = BALANCED_OPENINGS.map((_, at) => rollOpening(() => at + 1));
  expect(all).toEqual(BALANCED_OPENINGS);
  for (const seed of [0, 7, 123_456_789]) {
    const run = [0, 1, 2, 3, 4, 5].map((pair) => openingAt(seed, pair));
    expect(new Set(run.map(bookKey)).size).toBe(6);
  }
  expect(BALANCED_OPENINGS).toContain(rollOpening(() => 1, BALANCED_OPENINGS));
});
