// The rule that `season.rule` tells to players.

import { z } from 'zod';

const BY_TRIES = [3, 2];
const FOR_A_LATER_TRY = 1;
const FOR_PLAYING = 2;
const FOR_EACH_BELOW = 2;
/** Only the top of a field is worth beating, so that one big night does not decide a month. */
const TOP = 10;
/** A month has five Fridays at most. Opening more tournaments than that earns nothing. */
const BEST_TOURNAMENTS = 5;

/** What one player has earned in one season. */
export const earningsSchema = z.object({
  name: z.string(),
  /** Points, by the day of the puzzle. */
  puzzles: z.record(z.string(), z.int()),
  /** The points of those that count, best first. */
  tournaments: z.array(z.int()),
});

export type Earnings = z.infer<typeof earningsSchema>;

export function pointsForSolve(tries: number): number {
  return BY_TRIES[tries - 1] ?? FOR_A_LATER_TRY;
}

/** `field` has the place of everyone who has one, this player included. */
export function pointsForPlace(place: number, field: readonly number[]): number {
  const notBelow = field.filter((other) => other <= place).length;
  return FOR_PLAYING + FOR_EACH_BELOW * Math.max(0, Math.min(field.length, TOP) - notBelow);
}

export function withTournament(earnings: Earnings, points: number): Earnings {
  const all = [...earnings.tournaments, points].sort((a, b) => b - a);
  return { ...earnings, tournaments: all.slice(0, BEST_TOURNAMENTS) };
}

export function pointsOf({ puzzles, tournaments }: Earnings): {
  fromPuzzles: number;
  fromTournaments: number;
  total: number;
} {
  const sum = (all: number[]): number => all.reduce((a, b) => a + b, 0);
  const [fromPuzzles, fromTournaments] = [sum(Object.values(puzzles)), sum(tournaments)];
  return { fromPuzzles, fromTournaments, total: fromPuzzles + fromTournaments };
}
