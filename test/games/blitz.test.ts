import { expect, test } from 'vitest';
import { connect4BoardGame } from '../../src/games/connect4/state.ts';
import { startMatch } from '../../src/games/two-player/challenge.ts';
import { makeMove } from '../../src/games/two-player/match.ts';
import { ada, ben, contextOf, stateOf } from '../support/contexts.ts';

const match = startMatch(ada, ben, { turnSeconds: 180, idleSeconds: 600, isBlitz: true }, 1000);
const move = (actedAt: number, now: number) =>
  makeMove(
    connect4BoardGame,
    match,
    { turn: 0, character: '4' },
    { ...contextOf(ada, [], now), actedAt },
  );

test.for([
  ['is timed when Discord took it', 11_000, 13_000, 172_000],
  ['counts if it was taken in time, though it came late', 180_900, 182_000, 2100],
  ['never gains more than the increment', 0, 1500, 182_000],
] as const)('a click %s', ([, actedAt, now, left]) => {
  expect(stateOf(move(actedAt, now))).toMatchObject({ banks: { red: left }, since: now });
});

test('a click that was taken too late is no move', () => {
  expect(move(181_001, 181_100).type).toBe('stale');
});
