import glicko2 from 'glicko2-lite';
import { z } from 'zod';

export const ratingSchema = z.object({ rating: z.number(), rd: z.number(), vol: z.number() });
export type Rating = z.infer<typeof ratingSchema>;

// These constants are Lichess's. Each game is a rating period of its own.
export const NEWCOMER: Rating = { rating: 1500, rd: 500, vol: 0.09 };
const TAU = 0.75;
const MIN_DEVIATION = 45;
export const PROVISIONAL_FROM = 110;
/** More than any rating. */
const ESTABLISHED_BONUS = 100_000;

export interface RatedResult {
  readonly opponent: Pick<Rating, 'rating' | 'rd'>;
  /** 1 for a win, 0.5 for a tie, 0 for a loss. */
  readonly points: number;
}

export function rate(before: Rating, results: readonly RatedResult[], tau = TAU): Rating {
  const opponents = results.map(({ opponent, points }): [number, number, number] => [
    opponent.rating,
    opponent.rd,
    points,
  ]);
  const after = glicko2(before.rating, before.rd, before.vol, opponents, { tau });
  return { ...after, rd: Math.min(Math.max(after.rd, MIN_DEVIATION), NEWCOMER.rd) };
}

export function isProvisional({ rd }: Rating): boolean {
  return rd >= PROVISIONAL_FROM;
}

/** Established players come first. */
export function rankOf(rating: Rating): number {
  return rating.rating + (isProvisional(rating) ? 0 : ESTABLISHED_BONUS);
}

/** How many more even games would end "provisional". A newcomer mostly meets others as new, who prove less. */
export function gamesToSettle(rating: Rating, isAgainstPeople = false): number {
  let games = 0;
  for (let now = rating; isProvisional(now) && games < 99; games++) {
    const opponent = { rating: now.rating, rd: isAgainstPeople ? now.rd : PROVISIONAL_FROM };
    now = rate(now, [{ opponent, points: 0.5 }]);
  }
  return games;
}

export function ratingInWords(rating: Rating): string {
  return `${Math.round(rating.rating)}${isProvisional(rating) ? '?' : ''}`;
}

/** How a game changed its players' ratings, in the order of its duel, or why it could not. */
export const ratingChangesSchema = z.union([
  z.array(z.object({ rating: z.int(), change: z.int(), isProvisional: z.boolean() })),
  z.object({ dailyCap: z.int(), isShort: z.boolean().optional() }),
]);
export type RatingChanges = z.infer<typeof ratingChangesSchema>;
