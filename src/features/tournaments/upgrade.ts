import { podiumOf } from './formats/index.ts';
import type { Entrant, Pairing, Tournament } from './state.ts';

interface Format2 extends Omit<Tournament, 'entrants' | 'pairings' | 'results' | 'slots'> {
  entrants: (Entrant & { isOut?: boolean; hasWonLast?: boolean })[];
  pairings: (Pairing & { tie?: number })[];
  ties: Record<string, { draws: number; winner?: number }>;
}

/** Format 2 kept no results and no podium, and gave a place for a move or for a win by forfeit. */
export function upgrade(from: number, stored: unknown): unknown {
  if (from !== 2) return stored;
  const { entrants, pairings, ties, ...rest } = stored as Format2;
  const isFinished = rest.phase === 'finished';
  const underWay = pairings.map(({ tie, ...pairing }) => ({
    ...pairing,
    slot: tie,
    leg: ties[tie ?? '']?.draws,
  }));
  const tournament: Tournament = {
    ...rest,
    entrants: entrants.map(({ isOut, hasWonLast, ...entrant }) => ({
      ...entrant,
      left: isOut ? 'removed' : undefined,
      hasPlayed: entrant.hasMoved ?? ((isFinished && hasWonLast) || undefined),
    })),
    pairings: underWay,
    // A knockout's next game follows from its results, so a draw that is being replayed needs one.
    results: underWay
      .filter(({ leg }) => leg === 1)
      .map(({ red, black, slot }) => ({
        number: 0,
        red: black,
        black: red,
        slot,
        leg: 0,
        winner: 'tie',
        moves: '',
      })),
    slots: Object.fromEntries(
      Object.entries(ties).flatMap(([slot, { winner }]) =>
        winner === undefined ? [] : [[slot, { winner }]],
      ),
    ),
  };
  if (!isFinished) return tournament;
  // It keeps the champion whose title was counted. In an arena, fewer games came first among equals.
  const places = podiumOf(tournament);
  const games = (seed: number): number => entrants[seed]?.games ?? 0;
  const oneEach = places.flatMap((seeds) => seeds.toSorted((a, b) => games(a) - games(b)));
  const podium = rest.format === 'arena' ? oneEach.slice(0, 3).map((seed) => [seed]) : places;
  return { ...tournament, podium };
}
