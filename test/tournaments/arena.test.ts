import { expect, test } from 'vitest';
import { arena, REST_MS } from '../../src/features/tournaments/formats/arena.ts';
import { podiumOf } from '../../src/features/tournaments/formats/index.ts';
import { atDeadline, championsOf, nextDeadline } from '../../src/features/tournaments/lifecycle.ts';
import type { Pairing, Tournament } from '../../src/features/tournaments/state.ts';
import { step } from '../../src/features/tournaments/step.ts';
import { ada, contextOf, refusal } from '../support/contexts.ts';
import {
  after,
  type Choose,
  checkStep,
  forAnySize,
  OUTCOMES,
  personAt,
  playing,
  started,
} from './run.ts';

const END = 30 * 60_000;
const PLAYED = [OUTCOMES.red, OUTCOMES.black, OUTCOMES.draw];
const pairOf = ({ red, black }: Pairing) => [red, black].sort((a, b) => a - b).join();

/** Games of half a minute to three minutes, for half an hour. Returns every game that was made. */
function playOut(size: number, pick: Choose) {
  let tournament = started('arena', size);
  const games: (Pairing & { madeAt: number; endsAt: number })[] = [];
  for (let now = 0; tournament.phase !== 'finished'; ) {
    const before = tournament;
    for (const pairing of before.pairings.filter(({ number }) => number > games.length))
      games.push({ ...pairing, madeAt: now, endsAt: now + 1000 * pick([31, 59, 83, 127, 179]) });
    const [game] = before.pairings
      .flatMap(({ number }) => games[number - 1] ?? [])
      .sort((a, b) => a.endsAt - b.endsAt);
    now = Math.min(game?.endsAt ?? Infinity, nextDeadline(before) ?? Infinity);
    tournament =
      game?.endsAt === now ? after(before, game, pick(PLAYED), now) : atDeadline(before, now).state;
    checkStep(before, tournament);
  }
  return { tournament, games };
}

test('everyone plays throughout, with both colours, and meets the same player twice running only after a wait', () => {
  forAnySize(25, 24, (size, pick) => {
    const { tournament, games } = playOut(size, pick);
    expect(games.filter(({ madeAt }) => madeAt >= END)).toEqual([]);
    expect(arena.standings(tournament).reduce((sum, { points }) => sum + points, 0)).toBe(
      2 * games.length,
    );
    for (const seed of tournament.entrants.keys()) {
      const own = games.filter(({ red, black }) => red === seed || black === seed);
      const reds = own.filter(({ red }) => red === seed).length;
      expect(own.length).toBeGreaterThanOrEqual(7);
      expect(Math.abs(2 * reds - own.length)).toBeLessThanOrEqual(3);
      const hasty = own.slice(1).filter((game, at) => {
        const last = own[at] ?? game;
        return pairOf(game) === pairOf(last) && game.madeAt - last.endsAt < 45_000;
      });
      if (size > 2) expect(hasty).toEqual([]);
      for (const [at, game] of own.slice(1).entries())
        expect(game.madeAt - (own[at]?.endsAt ?? 0)).toBeGreaterThanOrEqual(REST_MS);
    }
  });
});

test('with any joining, pausing, removal and absence, nobody waits needlessly, and it ends', () => {
  forAnySize(25, 12, (size, pick) => {
    let tournament = started('arena', size, pick(['1', undefined]));
    for (let now = 0; tournament.phase !== 'finished'; now += 15_000) {
      const before = tournament;
      const by = personAt(pick([...Array(size + 3).keys()]));
      const type = pick(['join', 'join', 'pause', pick(['remove', 'join'] as const)] as const);
      const pairing = pick([pick(before.pairings), undefined]);
      if (now >= (nextDeadline(before) ?? 0)) tournament = atDeadline(before, now).state;
      else if (pairing) tournament = after(before, pairing, pick(Object.values(OUTCOMES)), now);
      else {
        const context = contextOf(type === 'remove' ? ada : by, [], now);
        const result = step(before, { type, userId: by.id }, context);
        if (result.type === 'next') tournament = result.state;
      }
      checkStep(before, tournament);
      for (const [seed, { points }] of before.entrants.entries())
        expect(tournament.entrants[seed]?.points).toBeGreaterThanOrEqual(points);
      const busy = playing(tournament);
      const waiting = arena
        .standings(tournament)
        .filter((e) => !e.isPaused && !busy.includes(e.seed));
      if (tournament.phase === 'playing' && waiting.length > 1)
        expect(nextDeadline(tournament)).toBeLessThanOrEqual(now + 45_000);
      expect(now).toBeLessThan(2 * END);
    }
    for (const seed of podiumOf(tournament).flat()) {
      expect(tournament.entrants[seed]?.hasPlayed).toBe(true);
      expect(tournament.entrants[seed]?.left).toBeUndefined();
    }
  });
});

test('winners meet winners', () => {
  const base = started('arena', 4);
  const entrants = base.entrants.map((one, at) => ({
    ...one,
    hasMoved: true,
    points: (at % 2) * 2,
  }));
  const { pairs } = arena.pair({ ...base, entrants, pairings: [] }, 0);
  expect(pairs.map((pair) => pairOf(pair as Pairing))).toEqual(['1,3', '0,2']);
});

test('a result after the end closes it, even if the deadline has not been judged', () => {
  const tournament = started('arena', 2);
  const closed = after(tournament, tournament.pairings[0] as Pairing, OUTCOMES.red, END);
  expect(closed).toMatchObject({ phase: 'finished', gamesMade: 1 });
});

test('a latecomer is refused when it is full, and someone removed cannot come back', () => {
  const join = (tournament: Tournament, index: number) =>
    step(tournament, { type: 'join' }, contextOf(personAt(index)));
  expect(join(started('arena', 127), 127)).toMatchObject({ state: { gamesMade: 64 } });
  expect(join(started('arena', 128), 128)).toMatchObject(refusal('tournament.full'));
  const removal = step(
    started('arena', 3),
    { type: 'remove', userId: personAt(2).id },
    contextOf(),
  );
  expect(removal.type === 'next' && join(removal.state, 2)).toMatchObject(
    refusal('tournament.removed'),
  );
});

test('whoever plays ranks above whoever does not, whatever their forfeits, and equals share a place', () => {
  let tournament = started('arena', 6);
  const [one, two, three] = tournament.pairings as [Pairing, Pairing, Pairing];
  tournament = after(tournament, one, OUTCOMES.red, END);
  tournament = after(tournament, two, OUTCOMES.red, END);
  tournament = after(tournament, three, OUTCOMES.redAbsent, END);
  const places = new Map(arena.standings(tournament).map(({ seed, place }) => [seed, place]));
  const seats = [one.red, two.red, one.black, two.black, three.black, three.red];
  expect(seats.map((seed) => places.get(seed))).toEqual([1, 1, 3, 3, 5, 6]);
  expect(tournament.entrants[three.black]?.points).toBe(2);
  expect(championsOf(tournament)).toEqual([personAt(one.red), personAt(two.red)]);
});
