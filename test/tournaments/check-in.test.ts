import { expect, test } from 'vitest';
import {
  atDeadline,
  nextDeadline,
  withDeadlinesAhead,
} from '../../src/features/tournaments/lifecycle.ts';
import { openLobby } from '../../src/features/tournaments/lobby.ts';
import type { Tournament } from '../../src/features/tournaments/state.ts';
import { step } from '../../src/features/tournaments/step.ts';
import { ada, contextOf, refusal } from '../support/contexts.ts';
import { DAY, MINUTE } from '../support/time.ts';
import { lobbyOf, personAt } from './run.ts';

const START = 600 * MINUTE;
const CALL = START - 10 * MINUTE;

function joined(tournament: Tournament, now: number, ...players: number[]) {
  return players.reduce((before, at) => {
    const result = step(before, { type: 'join' }, contextOf(personAt(at), [], now));
    return result.type === 'next' ? result.state : expect.fail('The join was refused');
  }, tournament);
}

const waiting = (format = 'knockout') =>
  joined(openLobby(lobbyOf(format, 0), ada, 0, START), 0, 0, 1, 2);
const names = ({ entrants }: Tournament) => entrants.map(({ person }) => person.name);

test('those who joined are called once, and only those who check in or join since are paired', () => {
  expect(nextDeadline(waiting())).toBe(CALL);
  const { state: called, effects } = atDeadline(waiting(), CALL);
  expect(effects).toMatchObject([{ key: 'notice.checkIn', userIds: { length: 3 } }]);
  expect(nextDeadline(called)).toBe(START);
  const { state } = atDeadline(joined(called, CALL, 1, 7), START);
  expect([state.phase, names(state)]).toEqual(['starting', ['P1', 'P7']]);
});

test('with one check-in it cannot be started, and closes with a word to that player', () => {
  const lobby = joined(atDeadline(waiting(), CALL).state, CALL, 1);
  expect(step(lobby, { type: 'start' }, contextOf())).toMatchObject(
    refusal('tournament.tooFewCheckedIn'),
  );
  expect(atDeadline(lobby, START)).toMatchObject({
    state: { phase: 'expired', expiredBy: 'checkIn', entrants: { length: 3 } },
    effects: [{ key: 'notice.tooFew', userIds: [personAt(1).id] }],
  });
});

test('a league, and a start before the call, take everyone', () => {
  const league = atDeadline(atDeadline(waiting('league'), CALL).state, START).state;
  expect(league).toMatchObject({ phase: 'starting', entrants: { length: 3 } });
  expect(step(waiting(), { type: 'start' }, contextOf())).toMatchObject({
    state: { phase: 'starting', entrants: { length: 3 } },
  });
});

test('with no start time a league waits for days, but not past its closing date', () => {
  const closing = (format: string, until?: number) =>
    openLobby({ ...lobbyOf(format, 0), until }, ada, 0).dueAt;
  expect([closing('knockout'), closing('league'), closing('league', DAY)]).toEqual([
    120 * MINUTE,
    3 * DAY,
    DAY,
  ]);
});

test('an outage leaves five minutes to check in, and after an hour the night is skipped', () => {
  const back = START + 20 * MINUTE;
  const late = withDeadlinesAhead(waiting(), back);
  const callAt = nextDeadline(late) ?? 0;
  const { state, effects } = atDeadline(late, callAt);
  expect(effects).toMatchObject([{ key: 'notice.checkIn' }]);
  expect(nextDeadline(state)).toBe(callAt + 5 * MINUTE);
  const called = atDeadline(waiting(), CALL).state;
  expect(nextDeadline(withDeadlinesAhead(called, back))).toBe(back + 5 * MINUTE);
  expect(atDeadline(waiting(), START + 61 * MINUTE)).toEqual({
    state: expect.objectContaining({ phase: 'expired', expiredBy: 'outage' }),
  });
});
