import { expect, test } from 'vitest';
import { atDeadline, championsOf } from '../../src/features/tournaments/lifecycle.ts';
import type { Pairing, Tournament } from '../../src/features/tournaments/state.ts';
import { gamesOf, placingsOf } from '../../src/features/tournaments/summary.ts';
import { upgrade } from '../../src/features/tournaments/upgrade.ts';
import { BALANCED_OPENINGS } from '../../src/games/connect4/openings.ts';
import type { Report } from '../../src/games/two-player/report.ts';
import {
  after,
  checkStep,
  forAnySize,
  OUTCOMES,
  PAIRS,
  personAt,
  started,
  startedWith,
} from './run.ts';

const { red, black, draw, blackAbsent } = OUTCOMES;

/** Waits out the pause between two games, if there is nothing else to wait for. */
const rested = (tournament: Tournament) =>
  tournament.pairings.length === 0 && tournament.pairAt
    ? atDeadline(tournament, tournament.pairAt).state
    : tournament;

function final(...outcomes: Report[]) {
  let tournament = startedWith(PAIRS, 2);
  for (const outcome of outcomes)
    tournament = rested(after(tournament, tournament.pairings[0] as Pairing, outcome));
  return tournament;
}

// The higher seed moves first, which after the opening means that they have black.
test.for([
  [[black, red], { winner: 0, how: 'play' }],
  [[red, draw], { winner: 1, how: 'play' }],
  [[red, red, draw, black], { winner: 1, how: 'tieBreak' }],
  [[draw, draw, red, red, red, black], { winner: 1, how: 'tieBreak' }],
  [[red, red, red, red, draw, draw], { winner: 0, how: 'seed' }],
  [[blackAbsent], { winner: 1, how: 'forfeit' }],
] as const)('a pairing is settled by its last game, and no sooner: %#', ([outcomes, slot]) => {
  expect(final(...outcomes.slice(0, -1)).phase).toBe('playing');
  expect(final(...outcomes)).toMatchObject({ phase: 'finished', slots: { 1: slot } });
});

test('each pair shares a balanced opening that is new to its players, who have red once each', () => {
  forAnySize(25, 40, (size, pick) => {
    let tournament = startedWith(PAIRS, size);
    while (tournament.phase === 'playing') {
      const before = tournament;
      tournament = rested(after(before, pick(before.pairings), pick([red, black, draw])));
      checkStep(before, tournament);
    }
    for (const [slot, { winner, how }] of Object.entries(tournament.slots)) {
      const legs = tournament.results.filter((result) => `${result.slot}` === slot);
      expect(how === 'bye' ? [0] : [2, 4, 6]).toContain(legs.length);
      expect(new Set(legs.map(({ opening }) => opening)).size).toBe(legs.length / 2);
      for (const [at, leg] of legs.entries()) {
        expect(BALANCED_OPENINGS).toContain(leg.opening);
        expect(legs[at ^ 1]).toMatchObject({
          red: leg.black,
          black: leg.red,
          opening: leg.opening,
        });
      }
      const winners = legs.flatMap((leg) => (leg.winner === 'tie' ? [] : leg[leg.winner as 'red']));
      const lead = 2 * winners.filter((seed) => seed === winner).length - winners.length;
      expect(Math.sign(lead)).toBe(how === 'seed' || how === 'bye' ? 0 : 1);
    }
    expect(championsOf(tournament)).toHaveLength(1);
  });
});

test('the opening is nobody’s move, so a forfeit after it wins no title', () => {
  expect(championsOf(final(blackAbsent))).toEqual([]);
  expect(gamesOf(final(blackAbsent))).toMatchObject([{ isForfeit: true, result: 'red' }]);
});

test('an arena’s games start from various balanced openings, if it asks for them', () => {
  const openings = (isBalanced: boolean) =>
    new Set(startedWith({ format: 'arena', isBalanced }, 20).pairings.map((game) => game.opening));
  expect([...openings(false)]).toEqual([undefined]);
  expect(openings(true).size).toBeGreaterThan(5);
  expect(BALANCED_OPENINGS).toEqual(expect.arrayContaining([...openings(true)]));
});

test('a knockout of format 2 that is replaying a draw ends after one more', () => {
  const { results: _results, slots: _slots, ...rest } = started('knockout', 2);
  const stored = {
    ...rest,
    gamesMade: 2,
    pairings: [{ number: 2, red: 1, black: 0, showAt: 0, tie: 1 }],
    ties: { 1: { draws: 1, nextRed: 1 } },
  };
  const tournament = upgrade(2, stored) as Tournament;
  const endsIn = (outcome: Report) =>
    championsOf(after(tournament, tournament.pairings[0] as Pairing, outcome));
  expect([endsIn(draw), endsIn(red)]).toEqual([[personAt(0)], [personAt(1)]]);
});

test('the summary has everyone’s place, and each game with its round', () => {
  let tournament = started('knockout', 6);
  while (tournament.phase === 'playing')
    tournament = after(tournament, tournament.pairings[0] as Pairing, red);
  expect(placingsOf(tournament).map(({ place }) => place)).toEqual([1, 2, 3, 3, 5, 5]);
  expect(gamesOf(tournament).map(({ round }) => round)).toEqual([1, 1, 2, 2, 3]);
  expect(gamesOf(tournament)[4]).toMatchObject({ result: 'red', moves: '1111111', opening: '' });
});
