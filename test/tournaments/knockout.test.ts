import { expect, test } from 'vitest';
import { podiumOf } from '../../src/features/tournaments/formats/index.ts';
import { seedOrder } from '../../src/features/tournaments/formats/knockout.ts';
import {
  afterGame,
  begin,
  championsOf,
  takeOut,
} from '../../src/features/tournaments/lifecycle.ts';
import type { Pairing, Tournament } from '../../src/features/tournaments/state.ts';
import { after, checkStep, forAnySize, lobbyOf, OUTCOMES, personAt, started } from './run.ts';

const remove = (tournament: Tournament, seed: number) =>
  takeOut(tournament, seed, 'removed', 0).state;
const first = ({ pairings }: Tournament) => pairings[0] as Pairing;

test('for 2 to 128, the best seeds get the byes, and meet as late as they can', () => {
  for (let size = 2; size <= 128; size++) {
    let tournament = started('knockout', size);
    const places = seedOrder(size).length;
    const firstRound = tournament.pairings.filter(({ slot = 0 }) => slot >= places / 2);
    expect(firstRound).toHaveLength(size - places / 2);
    expect(Math.min(...firstRound.map(({ red }) => red))).toBe(places - size);
    while (tournament.phase === 'playing') {
      const { red, black, slot = 0 } = first(tournament);
      // If favourites win, the seeds of each game in a round of n add up to n - 1.
      if (red + black !== 2 ** (Math.floor(Math.log2(slot)) + 1) - 1)
        expect.fail(`Of ${size}, seeds ${red} and ${black} met in slot ${slot}`);
      tournament = after(tournament, first(tournament), OUTCOMES[red < black ? 'red' : 'black']);
    }
    expect(tournament.gamesMade).toBe(size - 1);
    const thirds = [2, 3].filter((seed) => seed < size);
    expect(podiumOf(tournament)).toEqual([[0], [1], thirds]);
  }
});

test('seeds go by rating, and equals by order of joining', () => {
  const ratings = Object.fromEntries([1500, 1400, 1700, 1500].map((n, at) => [personAt(at).id, n]));
  const { entrants } = begin(lobbyOf('knockout', 4), ratings, undefined, 0).state;
  expect(entrants.map(({ person }) => person.name)).toEqual(['P2', 'P0', 'P3', 'P1']);
});

test('boards are spaced for the limit of five posts in five seconds', () => {
  const times = started('knockout', 128).pairings.map(({ showAt }) => showAt);
  expect(times).toHaveLength(64);
  for (const [at, time] of times.slice(5).entries())
    expect(time - (times[at] ?? 0)).toBeGreaterThan(5000);
});

test('with wins and draws in any order, there is one champion, who never lost', () => {
  forAnySize(40, 128, (size, pick) => {
    let tournament = started('knockout', size);
    const losers = new Set<number>();
    while (tournament.phase === 'playing') {
      const [before, pairing] = [tournament, pick(tournament.pairings)];
      const outcome = pick([OUTCOMES.red, OUTCOMES.black, OUTCOMES.draw]);
      expect(losers.has(pairing.red) || losers.has(pairing.black)).toBe(false);
      if (outcome.winner !== 'tie') losers.add(pairing[outcome.winner === 'red' ? 'black' : 'red']);
      tournament = after(before, pairing, outcome);
      checkStep(before, tournament);
      expect(afterGame(tournament, pairing.number, outcome, 0)).toBeUndefined();
    }
    const [champions = []] = podiumOf(tournament);
    expect(champions.filter((seed) => !losers.has(seed))).toHaveLength(1);
    expect(tournament.gamesMade).toBeLessThanOrEqual(2 * (size - 1));
  });
});

test('with no-shows, lost boards and removals too, it ends, and places go to those who played', () => {
  forAnySize(150, 40, (size, pick) => {
    let tournament = started('knockout', size, pick(['1', undefined]));
    const played = new Set<number>();
    while (tournament.phase === 'playing') {
      const [before, pairing] = [tournament, pick(tournament.pairings)];
      expect(pairing, 'it is stuck').toBeDefined();
      const outcome = pick([...Object.values(OUTCOMES), undefined]);
      tournament = outcome
        ? after(before, pairing, outcome)
        : remove(before, pick([...before.entrants.keys()]));
      if ((outcome?.moves ?? 0) > 1) played.add(pairing.red).add(pairing.black);
      checkStep(before, tournament);
      expect(tournament.gamesMade).toBeLessThanOrEqual(2.5 * size);
    }
    expect(tournament).toMatchObject({ phase: 'finished', pairings: [] });
    const mayPlace = (seed = -1) => played.has(seed) && !tournament.entrants[seed]?.left;
    const placed = podiumOf(tournament).flat();
    expect(placed.filter(mayPlace)).toEqual([...new Set(placed)]);
    expect(championsOf(tournament).length > 0).toBe(mayPlace(tournament.slots[1]?.winner));
  });
});

test('someone who meets only absent players goes through, but wins no title', () => {
  forAnySize(100, 40, (size, pick) => {
    let tournament = started('knockout', size);
    const present = pick([...tournament.entrants.keys()]);
    while (tournament.phase === 'playing') {
      const pairing = pick(tournament.pairings);
      const outcome = OUTCOMES[pairing.red === present ? 'blackAbsent' : 'redAbsent'];
      tournament = after(tournament, pairing, outcome);
    }
    expect(tournament.slots[1]?.winner).toBe(present);
    expect(championsOf(tournament)).toEqual([]);
  });
});

test('a winner by forfeit has red against someone who has played, and black in the replay', () => {
  let tournament = started('knockout', 4);
  for (const pairing of tournament.pairings)
    tournament = after(tournament, pairing, pairing.red === 0 ? OUTCOMES.red : OUTCOMES.redAbsent);
  expect(tournament.pairings).toMatchObject([{ red: 2, black: 0 }]);
  tournament = after(tournament, first(tournament), OUTCOMES.draw);
  expect(tournament.pairings).toMatchObject([{ red: 0, black: 2 }]);
});

test('a winner who is removed before the result arrives gives way to the loser', () => {
  const tournament = remove(started('knockout', 2), 0);
  expect(championsOf(after(tournament, first(tournament), OUTCOMES.red))).toEqual([personAt(1)]);
});

test('a tournament keeps the result of each game', () => {
  let tournament = started('knockout', 2);
  for (const outcome of [OUTCOMES.draw, OUTCOMES.black])
    tournament = after(tournament, first(tournament), outcome);
  expect(tournament.results).toMatchObject([
    { red: 0, black: 1, winner: 'tie' },
    { red: 1, black: 0, winner: 'black' },
  ]);
});
