import { expect, test } from 'vitest';
import { crosstableInText, crosstableOf } from '../../src/features/tournaments/crosstable.ts';
import { league } from '../../src/features/tournaments/formats/league.ts';
import {
  atDeadline,
  championsOf,
  nextDeadline,
  takeOut,
} from '../../src/features/tournaments/lifecycle.ts';
import type { Pairing, Tournament } from '../../src/features/tournaments/state.ts';
import { step } from '../../src/features/tournaments/step.ts';
import { DAILY } from '../../src/games/two-player/state.ts';
import { contextOf, refusal } from '../support/contexts.ts';
import { MINUTE } from '../support/time.ts';
import {
  after,
  checkStep,
  forAnySize,
  LEAGUE,
  lobbyOf,
  OUTCOMES,
  PAIRS,
  personAt,
  startedWith,
} from './run.ts';

const CLOSES_AT = LEAGUE.minutes * MINUTE;

const ask = (tournament: Tournament, from: number, seed: number, now = 0) =>
  step(tournament, { type: 'play', seed }, contextOf(personAt(from), [], now));

function asked(tournament: Tournament, from: number, to: number, now = 0) {
  const result = ask(tournament, from, to, now);
  return result.type === 'next' ? result.state : tournament;
}

const meet = (tournament: Tournament, one: number, other: number, now = 0) =>
  asked(asked(tournament, one, other, now), other, one, now);

test('in whatever order they ask, everyone meets everyone exactly once, with even colours', () => {
  forAnySize(30, 12, (size, pick) => {
    const plan = { ...LEAGUE, ...pick([{}, PAIRS]), ...pick([{}, { terms: DAILY }]) };
    let tournament = startedWith(plan, size);
    const seeds = [...tournament.entrants.keys()];
    for (let now = 0; tournament.phase === 'playing'; now += 4000) {
      const [before, game] = [tournament, pick([pick(tournament.pairings), undefined])];
      if (now >= (nextDeadline(before) ?? 0)) tournament = atDeadline(before, now).state;
      else if (game) tournament = after(before, game, pick(Object.values(OUTCOMES)), now);
      else tournament = pick([meet, meet, asked])(before, pick(seeds), pick(seeds), now);
      checkStep(before, tournament);
    }
    const { games = 1, entrants, phase } = tournament;
    const counted = tournament.results.filter(({ winner }) => winner !== 'unshown');
    const names = counted.map(({ red, black }) =>
      (games === 2 ? [red, black] : [red, black].sort((a, b) => a - b)).join(),
    );
    const total = (games * size * (size - 1)) / 2;
    expect([phase, names.length, new Set(names).size]).toEqual(['finished', total, total]);
    for (const { reds, games: own } of entrants) {
      expect(own).toBe(games * (size - 1));
      expect(Math.abs(reds)).toBe(own % 2);
    }
    const table = crosstableOf(tournament).map((row) => row.map((cell) => Number(cell) || 0));
    expect(table.map((row) => row.reduce((a, b) => a + b))).toEqual(
      league.standings(tournament).map(({ points }) => points),
    );
    for (const line of crosstableInText(tournament).split('\n'))
      expect(line.length).toBeLessThanOrEqual(25);
  });
});

test('a game needs both players, and an offer lapses, and pings once an hour', () => {
  const offered = asked(startedWith(LEAGUE, 3), 0, 1);
  expect(offered.pairings).toEqual([]);
  expect(asked(offered, 1, 0, 9 * MINUTE).pairings).toHaveLength(1);
  expect(asked(offered, 1, 0, 10 * MINUTE).pairings).toEqual([]);
  expect(ask(offered, 0, 1, 59 * MINUTE)).toMatchObject({ effects: [] });
  expect(ask(offered, 0, 1, 60 * MINUTE)).toMatchObject({
    effects: [{ key: 'notice.invited' }],
  });
});

test('starting a live game takes back a player’s other offers, and daily games run side by side', () => {
  const twoOffers = (plan: object) =>
    asked(meet(asked(startedWith({ ...LEAGUE, ...plan }, 3), 0, 2), 0, 1), 2, 0);
  const live = twoOffers({});
  expect(after(live, live.pairings[0] as Pairing, OUTCOMES.red).pairings).toEqual([]);
  expect(ask(live, 0, 2)).toMatchObject(refusal('league.finishFirst'));
  const daily = twoOffers({ terms: DAILY });
  expect(daily.pairings).toHaveLength(2);
  expect(takeOut(daily, 0, 'withdrew', 0).effects).toMatchObject([
    { type: 'end' },
    { type: 'end' },
  ]);
});

test('it sleeps until its closing date, plays out the games in hand, and equals share the title', () => {
  let tournament = startedWith(LEAGUE, 5);
  expect(nextDeadline(tournament)).toBe(CLOSES_AT);
  tournament = meet(meet(tournament, 0, 1, CLOSES_AT - 2), 2, 3, CLOSES_AT - 1);
  tournament = atDeadline(tournament, CLOSES_AT).state;
  expect(ask(tournament, 4, 0, CLOSES_AT)).toMatchObject(refusal('tournament.notPlaying'));
  for (const game of tournament.pairings)
    tournament = after(tournament, game, OUTCOMES.red, CLOSES_AT + 1);
  expect(championsOf(tournament)).toEqual([personAt(0), personAt(2)]);
});

test('the thirteenth player is told the limit', () => {
  expect(step(lobbyOf('league', 12), { type: 'join' }, contextOf(personAt(12)))).toMatchObject({
    text: { key: 'tournament.full', args: { limit: 12 } },
  });
});

test('someone who played and scored nothing still has a place', () => {
  const begun = meet(startedWith(LEAGUE, 2), 0, 1);
  const ended = after(begun, begun.pairings[0] as Pairing, OUTCOMES.red);
  expect([...league.places(ended).values()]).toEqual([1, 2]);
});

test('a host who has lost the role no longer runs what they opened', () => {
  const lobby = { ...lobbyOf('league', 2), isOfficial: true };
  const context = contextOf(lobby.organiser, [1, 1], 0);
  expect(step(lobby, { type: 'start' }, context).type).toBe('refused');
  expect(step(lobby, { type: 'start' }, { ...context, isManager: true }).type).toBe('next');
});
