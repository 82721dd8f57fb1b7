import assert from 'node:assert';
import fc from 'fast-check';
import { afterGame, begin, newEntrant } from '../../src/features/tournaments/lifecycle.ts';
import { closeLobby, openLobby } from '../../src/features/tournaments/lobby.ts';
import type { Pairing, Plan, Tournament } from '../../src/features/tournaments/state.ts';
import type { Report } from '../../src/games/two-player/report.ts';
import { ada } from '../support/contexts.ts';
import { seeded } from '../support/seeded.ts';

export const OUTCOMES = {
  red: { winner: 'red', moves: 7 },
  black: { winner: 'black', moves: 8 },
  draw: { winner: 'tie', moves: 42 },
  redAbsent: { winner: 'black', isNoShow: true, moves: 0 },
  blackAbsent: { winner: 'red', isNoShow: true, moves: 1 },
  unshown: { winner: 'unshown', moves: 0 },
} satisfies Record<string, Report>;

export const personAt = (index: number, name = `P${index}`) => ({
  id: `${10n ** 18n + BigInt(index)}`,
  name,
});

export function lobbyOf(format: Tournament['format'], size: number, name?: string): Tournament {
  const terms = { turnSeconds: 180, idleSeconds: 600, isBlitz: true };
  const entrants = Array.from({ length: size }, (_, at) => newEntrant(personAt(at, name), 0));
  return { ...openLobby({ format, terms, minutes: 30, mayMakeThread: true }, ada, 0), entrants };
}

/** Started at time 0, and seeded in order of joining. */
export function started(format: Tournament['format'], size: number, threadId?: string) {
  return begin(closeLobby(lobbyOf(format, size), 0), {}, threadId, 0).state;
}

/** The same, with any other plan. */
export function startedWith(plan: Partial<Plan>, size: number) {
  const lobby = { ...lobbyOf('knockout', size), ...plan, openingSeed: 1000 + size };
  return begin(closeLobby(lobby, 0), {}, undefined, 0).state;
}

export const PAIRS = { games: 2, isBalanced: true } as const;
export const LEAGUE = { format: 'league', minutes: 14 * 24 * 60 } as const;

export function after(tournament: Tournament, pairing: Pairing, outcome: Report, now = 0) {
  const line = (pairing.opening ?? '') + '1'.repeat(outcome.moves ?? 0);
  return afterGame(tournament, pairing.number, { ...outcome, line }, now)?.state as Tournament;
}

export const playing = ({ pairings }: Tournament) =>
  pairings.flatMap(({ red, black }) => [red, black]);

/** What holds of every step of every tournament. */
export function checkStep(before: Tournament, now: Tournament) {
  const seats = playing(now);
  const fresh = now.pairings.filter(({ number }) => number > before.gamesMade);
  const cannotPlay = (seed: number) => now.entrants[seed]?.left || now.entrants[seed]?.isPaused;
  // Far quicker than `expect`, which would take most of these tests' time.
  assert(now.terms.isDaily || new Set(seats).size === seats.length, 'Someone is in two games');
  assert(fresh.length === now.gamesMade - before.gamesMade, 'A number was used twice');
  assert(!playing({ ...now, pairings: fresh }).some(cannotPlay), 'Paired, though out or paused');
}

export type Choose = <T>(choices: readonly T[]) => T;

/** Runs a scenario for many sizes, each with its own seeded choices. */
export function forAnySize(
  numRuns: number,
  max: number,
  run: (size: number, pick: Choose) => void,
) {
  const property = fc.property(fc.integer({ min: 2, max }), fc.nat(), (size, seed) => {
    const random = seeded(seed);
    run(size, (choices) => choices[Math.floor(random() * choices.length)] as never);
  });
  fc.assert(property, { seed: 13, numRuns });
}
