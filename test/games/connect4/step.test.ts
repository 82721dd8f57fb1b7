import { expect, test } from 'vitest';
import { connect4 } from '../../../src/games/connect4/index.ts';
import { connect4BoardGame, type Match } from '../../../src/games/connect4/state.ts';
import { step } from '../../../src/games/connect4/step.ts';
import { answerChallenge } from '../../../src/games/two-player/answer.ts';
import {
  challengeAfter,
  PAUSE_MS,
  startChallenge,
} from '../../../src/games/two-player/challenge.ts';
import { runOutOfTime } from '../../../src/games/two-player/match.ts';
import { challengeAgain } from '../../../src/games/two-player/next-game.ts';
import { resultOf } from '../../../src/games/two-player/state.ts';
import { ada, ben, cleo, contextOf, refusal, stateOf } from '../../support/contexts.ts';

const terms = { guest: ben, first: 'me', turnSeconds: 300, idleSeconds: 600 } as const;
const challenge = startChallenge(terms, contextOf(ada));
const fresh = stateOf(
  answerChallenge(connect4BoardGame, challenge, 'accept', contextOf(ben)),
) as Match;
const after = (moves: string): Match => ({ ...fresh, moves, turn: moves.length });
const drop = (match: Match, by: typeof ada, column: number, turn = match.turn) =>
  step(match, { type: 'drop', turn, column }, contextOf(by));

test.each([
  ['me', [], ada],
  ['them', [], ben],
  ['random', [1], ada],
  ['random', [2], ben],
] as const)('first: %s with rolls %j seats the right player as red', (first, rolls, red) => {
  const made = startChallenge({ ...terms, first }, contextOf(ada, [...rolls]));
  expect(stateOf(answerChallenge(connect4BoardGame, made, 'accept', contextOf(ben)))).toMatchObject(
    { red },
  );
});

test.each([
  ['accept', ada, 'challenge.ownChallenge'],
  ['decline', ada, 'challenge.ownChallenge'],
  ['cancel', ben, 'challenge.notHost'],
  ['accept', cleo, 'challenge.notInvited'],
  ['decline', cleo, 'challenge.notInvited'],
  ['cancel', cleo, 'challenge.notInvited'],
] as const)('%s by %o is refused', (answer, by, reason) => {
  expect(answerChallenge(connect4BoardGame, challenge, answer, contextOf(by))).toMatchObject(
    refusal(reason),
  );
});

test('a full column is refused to the player to move, from any view', () => {
  for (const turn of [5, 6]) {
    expect(drop(after('111111'), ada, 1, turn)).toMatchObject(refusal('connect4.columnFull'));
  }
});

test('a double click is stale, also when it filled the column or ended the game', () => {
  expect(drop(after('4'), ada, 4, 0)).toEqual({ type: 'stale' });
  expect(drop(after('44'), ada, 4, 0)).toEqual({ type: 'stale' });
  expect(drop(after('111111'), ben, 1, 5)).toEqual({ type: 'stale' });
  expect(drop(after('1212121'), ada, 1, 6)).toEqual({ type: 'stale' });
});

test('running out of time aborts until both have moved, then loses', () => {
  expect(resultOf(connect4BoardGame, runOutOfTime(after(''), 0))).toEqual({
    type: 'aborted',
    by: 'red',
    why: 'noMove',
  });
  expect(resultOf(connect4BoardGame, runOutOfTime(after('4'), 0))).toEqual({
    type: 'aborted',
    by: 'black',
    why: 'noMove',
  });
  expect(resultOf(connect4BoardGame, runOutOfTime(after('44'), 0))).toEqual({
    type: 'win',
    winner: 'black',
    how: 'timeout',
  });
});

test('a rematch swaps colours and carries the series with them', () => {
  const won = { ...after('1212121'), series: { red: 1, black: 0, tie: 1 } };
  const again = stateOf(challengeAgain(connect4BoardGame, won, false, contextOf(ben)));
  expect(
    stateOf(answerChallenge(connect4BoardGame, again, 'accept', contextOf(ada))),
  ).toMatchObject({
    red: ben,
    black: ada,
    series: { red: 0, black: 2, tie: 1 },
  });
});

test('a decline pauses the challenger only, and only for a while', () => {
  const declined = stateOf(
    answerChallenge(connect4BoardGame, challenge, 'decline', contextOf(ben)),
  );
  const reverse = startChallenge({ ...terms, guest: ada }, contextOf(ben));
  expect(challengeAfter(declined, challenge, PAUSE_MS - 1)).toMatchObject(
    refusal('challenge.justDeclined'),
  );
  expect(challengeAfter(declined, challenge, PAUSE_MS).type).toBe('next');
  expect(challengeAfter(declined, reverse, 0).type).toBe('next');
});

test('a stored match with impossible moves is not accepted', () => {
  expect(() => connect4.checkState(after('1111111'))).toThrow('full column');
});

test('a second click on the same column is a double click at first, even on the new view', () => {
  const again = (column: number, now: number) =>
    step(after('4'), { type: 'drop', turn: 1, column }, contextOf(ada, [], now));
  expect(again(4, 200)).toEqual({ type: 'stale' });
  expect(again(4, 2000)).toMatchObject(refusal('match.notYourTurn'));
  expect(again(5, 200)).toMatchObject(refusal('match.notYourTurn'));
});
