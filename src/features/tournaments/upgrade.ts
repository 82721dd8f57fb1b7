import { podiumOf } from './formats/index.ts';
import type { Entrant, Pairing, Tournament } from './state.ts';

interface Format2 extends Omit<Tournament, 'entrants' | 'pairings' | 'results' | 'slots'> {
  entrants: (Entrant & { isOut?: boolean; hasWonLast?: boolean })[];
  pairings: (Pairing & { tie?: number })[];
  ties: Tournament['slots'];
}

/** Format 2 kept no results and no podium, and gave a place for a move or for a win by forfeit. */
export function upgrade(from: number, stored: unknown): unknown {
  if (from !== 2) return stored;
  const { entrants, pairings, ties, ...rest } = stored as Format2;
  const isFinished = rest.phase === 'finished';
  const tournament: Tournament = {
    ...rest,
    entrants: entrants.map(({ isOut, hasWonLast, ...entrant }) => ({
      ...entrant,
      left: isOut ? 'removed' : undefined,
      hasPlayed: entrant.hasMoved ?? ((isFinished && hasWonLast) || undefined),
    })),
    pairings: pairings.map(({ tie, ...pairing }) => ({ ...pairing, slot: tie })),
    results: [],
    slots: ties,
  };
  if (!isFinished) return tournament;
  // It keeps the champion whose title was counted. In an arena, fewer games came first among equals.
  const places = podiumOf(tournament);
  const games = (seed: number): number => entrants[seed]?.games ?? 0;
  const oneEach = places.flatMap((seeds) => seeds.toSorted((a, b) => games(a) - games(b)));
  const podium = rest.format === 'arena' ? oneEach.slice(0, 3).map((seed) => [seed]) : places;
  return { ...tournament, podium };
}
