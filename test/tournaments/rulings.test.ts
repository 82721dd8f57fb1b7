import { expect, test } from 'vitest';
import { atDeadline, championsOf, nextDeadline } from '../../src/features/tournaments/lifecycle.ts';
import {
  DECISIONS,
  type Pairing,
  type Ruling,
  type Tournament,
} from '../../src/features/tournaments/state.ts';
import { type Action, step } from '../../src/features/tournaments/step.ts';
import { placingsOf } from '../../src/features/tournaments/summary.ts';
import { ada, contextOf, refusal } from '../support/contexts.ts';
import { MINUTE } from '../support/time.ts';
import {
  after,
  checkStep,
  forAnySize,
  LEAGUE,
  OUTCOMES,
  PAIRS,
  personAt,
  started,
  startedWith,
} from './run.ts';

const STOPPED = { winner: 'void', moves: 4 } as const;

const act = (tournament: Tournament, action: Action, by = ada, now = 0) =>
  step(tournament, action, { ...contextOf(by, [], now), isManager: true });

const ruling = (decision: Ruling['decision'], number: number, seed: number): Action => ({
  type: 'rule',
  decision,
  number,
  userId: personAt(seed).id,
  reason: 'Why not',
});

function done(...args: Parameters<typeof act>) {
  const result = act(...args);
  return result.type === 'next' ? result.state : expect.fail(JSON.stringify(result));
}

const game = ({ pairings }: Tournament, n: number) =>
  pairings.find(({ number }) => number === n) as Pairing;

/** Of four, seed 1 has beaten seed 2 in game 1, and meets seed 0 in game 3. */
function inFinal() {
  const first = started('knockout', 4);
  return after(after(first, game(first, 1), OUTCOMES.red), game(first, 2), OUTCOMES.red);
}

test('an award that changes who went through calls the next game off, and the right two meet', () => {
  const result = act(inFinal(), ruling('award', 1, 2));
  expect(result).toMatchObject({
    effects: [
      { type: 'annul', number: 1 },
      { type: 'annul', number: 3 },
      { key: 'notice.ruling', userIds: { length: 3 } },
    ],
  });
  const ruled = done(inFinal(), ruling('award', 1, 2));
  const { pairings, slots } = after(ruled, game(ruled, 3), STOPPED);
  expect(pairings).toMatchObject([{ red: 0, black: 2, slot: 1 }]);
  expect(slots[3]).toEqual({ winner: 2, how: 'ruling' });
});

test('nobody rules on their own game, or stops it by ruling on another', () => {
  for (const [action, by] of [
    [ruling('void', 3, 1), 0],
    [ruling('award', 1, 2), 2],
    [ruling('replay', 1, 2), 0],
  ] as const)
    expect(act(inFinal(), action, personAt(by))).toMatchObject(refusal('ruling.ownGame'));
  expect(step(inFinal(), ruling('void', 3, 1), contextOf(personAt(3)))).toMatchObject(
    refusal('tournament.notOrganiser'),
  );
});

test('once the next round has a result, it is too late', () => {
  const tournament = after(inFinal(), game(inFinal(), 3), OUTCOMES.draw);
  expect(act(tournament, ruling('void', 1, 2))).toMatchObject(refusal('ruling.tooLate'));
});

test('a replay has the same colours and opening, and a title is not won by an award alone', () => {
  const first = startedWith(PAIRS, 2);
  const { red, black, opening } = game(first, 1);
  const again = after(done(first, ruling('replay', 1, 0)), game(first, 1), STOPPED);
  expect(again.pairings).toMatchObject([{ number: 2, red, black, opening, leg: 0 }]);
  const single = done(started('knockout', 2), ruling('award', 1, 0));
  expect(after(single, game(single, 1), { ...STOPPED, moves: 0 })).toMatchObject({
    phase: 'finished',
    podium: [[], [], []],
  });
});

test('in an arena the points follow, and a replay waits for both of its players', () => {
  let tournament = started('arena', 4);
  const [one, two] = [game(tournament, 1), game(tournament, 2)];
  tournament = after(after(tournament, one, OUTCOMES.red), two, OUTCOMES.red);
  tournament = atDeadline(tournament, MINUTE).state;
  tournament = done(tournament, ruling('replay', 1, one.red), ada, MINUTE);
  expect(tournament.entrants[one.red]).toMatchObject({ points: 0, games: 0, hasPlayed: false });
  for (const each of tournament.pairings)
    tournament = after(tournament, each, OUTCOMES.draw, MINUTE);
  expect(tournament.pairings).toMatchObject([{ red: one.red, black: one.black }]);
});

test('whoever rules and then joins has no place either', () => {
  const ruled = done(started('arena', 2), ruling('void', 1, 0));
  expect(done(ruled, { type: 'join' }).entrants[2]).toMatchObject({ hasGivenUpPlace: true });
});

test('with any rulings it ends, the points add up, and nobody places by their own', () => {
  const plans = [{}, PAIRS, { format: 'arena', minutes: 3 }, { ...LEAGUE, minutes: 10 }];
  forAnySize(120, 9, (size, pick) => {
    let tournament = startedWith(pick(plans), size);
    const [seeds, rulers, annulled] = [[...tournament.entrants.keys()], new Set(), [] as number[]];
    for (let now = 0; tournament.phase !== 'finished'; now += 5000) {
      if (now > 120 * MINUTE) expect.fail('It is stuck');
      const [before, inHand] = [tournament, pick([pick(tournament.pairings), undefined])];
      const subject = pick([...before.pairings, ...before.results]);
      if (now >= (nextDeadline(before) ?? 0)) tournament = atDeadline(before, now).state;
      else if (inHand)
        tournament = after(before, inHand, pick([...Object.values(OUTCOMES), STOPPED]), now);
      else if (subject && now < 10 * MINUTE && pick([true, false])) {
        const by = pick([ada, ada, personAt(pick(seeds))]);
        const action = ruling(pick(DECISIONS), subject.number, pick([subject.red, subject.black]));
        const result = act(before, action, by, now);
        if (result.type !== 'next') continue;
        tournament = result.state;
        rulers.add(by.id);
        for (const effect of result.effects ?? [])
          if (effect.type === 'annul') annulled.push(effect.number);
      } else {
        const result = act(before, { type: 'play', seed: pick(seeds) }, personAt(pick(seeds)), now);
        if (result.type === 'next') tournament = result.state;
      }
      checkStep(before, tournament);
    }
    expect(tournament.pairings).toEqual([]);
    expect(new Set(annulled).size).toBe(annulled.length);
    const counting = tournament.results.filter(({ winner, ruling: made }) =>
      made ? made.decision === 'award' : winner !== 'void' && winner !== 'unshown',
    );
    const placings = placingsOf(tournament);
    expect(placings.reduce((sum, { points }) => sum + points, 0)).toBe(2 * counting.length);
    for (const { id } of championsOf(tournament)) expect(rulers.has(id)).toBe(false);
    for (const { seed } of placings.filter(({ place }) => place)) {
      const own = counting.filter(({ red, black }) => [red, black].includes(seed - 1));
      expect(own.some(({ moves, opening = '' }) => moves.length > opening.length + 1)).toBe(true);
    }
  });
});
