// A meeting is all the games between two players of a knockout or a league. Each is one leg of it.

import { openingAt } from '../../games/connect4/openings.ts';
import { pointsIn, seats } from './results.ts';
import type { Pair, Result, Tournament } from './state.ts';

/** Time to see how one game of a pair ended before the other begins. */
const BETWEEN_LEGS_MS = 10_000;
const PRIME = 1_000_003;

/** The legs that are done. One that must be replayed is not. */
export function legsOf({ results }: Tournament, one: number, other: number): Result[] {
  return results.filter(
    (result) => seats(result, one) && seats(result, other) && result.ruling?.decision !== 'replay',
  );
}

export function pointsOver(legs: readonly Result[], seed: number): number {
  return legs.reduce((sum, result) => sum + pointsIn(result, seed), 0);
}

/** `key` tells one meeting from another, and `pair` its tie-breaks apart. */
export function openingFor(tournament: Tournament, key: number, pair = 0): string | undefined {
  const { isBalanced, openingSeed = 1 } = tournament;
  return isBalanced ? openingAt((openingSeed * (key + 1)) % PRIME, pair) : undefined;
}

/** Colours swap with each leg. `opener` moves first in the first one, unless that has been played. */
export function legOf(tournament: Tournament, opener: number, other: number, leg: number): Pair {
  const { results, entrants, isBalanced, games = 1 } = tournament;
  const earlier = results.find((result) => seats(result, opener) && seats(result, other));
  // After an opening of three moves, black is to move.
  let firstRed = isBalanced ? other : opener;
  if (earlier) firstRed = (earlier.leg ?? 0) % 2 === 0 ? earlier.red : earlier.black;
  const firstBlack = firstRed === opener ? other : opener;
  const [red, black] = leg % 2 === 0 ? [firstRed, firstBlack] : [firstBlack, firstRed];
  const key = Math.min(red, black) * entrants.length + Math.max(red, black);
  return { red, black, leg, opening: openingFor(tournament, key, Math.floor(leg / games)) };
}

/** When two players may start a later leg of a pair. */
export function restedAt({ entrants, games }: Tournament, { red, black, leg }: Pair): number {
  if (games !== 2 || !leg) return 0;
  return Math.max(...[red, black].map((seed) => entrants[seed]?.freeSince ?? 0)) + BETWEEN_LEGS_MS;
}
