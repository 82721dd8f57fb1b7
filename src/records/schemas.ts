import { z } from 'zod';
import { ratingSchema } from './rating.ts';

const countsSchema = z.record(z.string(), z.int());

/** One player's totals in one tally of one channel. */
export const standingSchema = z.object({ name: z.string(), counts: countsSchema });

/** One player's rating and streaks in one kind of game. */
const duelRecordSchema = z.object({
  rating: ratingSchema.optional(),
  /** The time of the last rated game. */
  ratedAt: z.number().optional(),
  /** Off the leaderboard until the next rated game. */
  isAway: z.boolean().optional(),
  /** Wins in a row count up, and losses in a row count down. */
  streak: z.int(),
  bestStreak: z.int(),
});

/** One player in one server. */
export const recordSchema = z.object({
  name: z.string(),
  /** By tally. */
  counts: z.record(z.string(), countsSchema),
  /** By tally: the highest rank of a single game. */
  best: z.record(z.string(), z.number()),
  /** By kind of game, against other people. */
  duels: z.record(z.string(), duelRecordSchema),
});

/** Two players' games against each other in one server. */
export const pairSchema = z.object({
  /** Wins by user id, and `ties`. */
  results: countsSchema,
  /** Days since 1970, in UTC. */
  day: z.int(),
  ratedThatDay: z.int(),
  shortThatDay: z.int().optional(),
  /** Who went first in their last game. */
  wentFirst: z.string().optional(),
});

export type Standing = z.infer<typeof standingSchema>;
export type DuelRecord = z.infer<typeof duelRecordSchema>;
export type PlayerRecord = z.infer<typeof recordSchema>;
export type PairRecord = z.infer<typeof pairSchema>;
