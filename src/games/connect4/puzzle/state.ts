import { z } from 'zod';
import { NEWCOMER, rate, ratingSchema } from '../../../records/rating.ts';
import type { Verdict } from './verdict.ts';

/** How sure we are of a puzzle's rating, which comes from a formula. */
const PUZZLE_DEVIATION = 100;
const REMEMBERED_PUZZLES = 200;

const attemptSchema = z.object({
  /** A copy of the puzzle, so that no upgrade can change it under the player. */
  id: z.int(),
  start: z.string(),
  winIn: z.int(),
  rating: z.number(),
  /** Set for a daily puzzle: days since 1970, in UTC. */
  day: z.int().optional(),
  /** The right moves so far, each with its reply. */
  played: z.string(),
  /** Counted from 1. Each wrong move ends a try. */
  tries: z.int(),
  /** The last move, while it is shown to be wrong. */
  wrong: z
    .object({
      column: z.int(),
      reply: z.int().optional(),
      why: z.enum(['missedFour', 'loses', 'blocked', 'tooSlow']),
      /** The player's best result after it. */
      left: z.literal([-1, 0, 1]).optional(),
    })
    .optional(),
  isSolved: z.boolean().optional(),
  /** Set by the first wrong move or the solution, whichever comes first. */
  ratingChange: z.int().optional(),
  /** The rating that this change led to. Another puzzle may have moved it since. */
  ratedTo: z.int().optional(),
  /** The interaction that posted the result. */
  sharedBy: z.string().optional(),
});

/** One player's puzzles in one server. */
export const puzzlerSchema = z.object({
  name: z.string(),
  rating: ratingSchema,
  solved: z.int(),
  /** Daily puzzles in a row, up to `lastDay`. */
  streak: z.int(),
  bestStreak: z.int(),
  lastDay: z.int().optional(),
  /** The latest practice puzzles, which are not given again. */
  recent: z.array(z.int()),
  daily: attemptSchema.optional(),
  practice: attemptSchema.optional(),
});

export type Attempt = z.infer<typeof attemptSchema>;
export type Puzzler = z.infer<typeof puzzlerSchema>;
export type Slot = 'daily' | 'practice';

export function newPuzzler(name: string): Puzzler {
  return { name, rating: NEWCOMER, solved: 0, streak: 0, bestStreak: 0, recent: [] };
}

export function withPuzzle(
  puzzler: Puzzler,
  { id, moves: start, winIn, rating }: { id: number; moves: string; winIn: number; rating: number },
  day?: number,
): Puzzler {
  const attempt = { id, start, winIn, rating, day, played: '', tries: 1 };
  if (day !== undefined) return { ...puzzler, daily: attempt };
  return {
    ...puzzler,
    practice: attempt,
    recent: [...puzzler.recent, id].slice(-REMEMBERED_PUZZLES),
  };
}

export function movesLeft({ winIn, played }: Attempt): number {
  return winIn - played.length / 2;
}

/** A streak lasts through today, until the day after the last solved one has passed. */
export function streakOn({ streak, lastDay = -Infinity }: Puzzler, day: number): number {
  return lastDay >= day - 1 ? streak : 0;
}

export function afterMove(
  puzzler: Puzzler,
  slot: Slot,
  before: Attempt,
  column: number,
  verdict: Verdict,
): Puzzler {
  if (verdict.type === 'right') {
    return {
      ...puzzler,
      [slot]: { ...before, played: `${before.played}${column}${verdict.reply}` },
    };
  }
  const isSolved = verdict.type === 'solved';
  const opponent = { rating: before.rating, rd: PUZZLE_DEVIATION };
  const isFirstOutcome = before.ratingChange === undefined;
  const rating = isFirstOutcome
    ? rate(puzzler.rating, [{ opponent, points: Number(isSolved) }])
    : puzzler.rating;
  const ratedTo = Math.round(rating.rating);
  const rated = isFirstOutcome
    ? { ...before, ratedTo, ratingChange: ratedTo - Math.round(puzzler.rating.rating) }
    : before;
  if (!isSolved) {
    const wrong = { column, reply: verdict.reply, why: verdict.why, left: verdict.left };
    return { ...puzzler, rating, [slot]: { ...rated, wrong } };
  }
  const attempt = { ...rated, isSolved, played: `${before.played}${column}` };
  const after = { ...puzzler, rating, solved: puzzler.solved + 1, [slot]: attempt };
  if (before.day === undefined) return after;
  const streak = streakOn(puzzler, before.day) + 1;
  return {
    ...after,
    streak,
    bestStreak: Math.max(streak, puzzler.bestStreak),
    lastDay: before.day,
  };
}

export function tryingAgain(attempt: Attempt): Attempt {
  return attempt.wrong ? { ...attempt, wrong: undefined, tries: attempt.tries + 1 } : attempt;
}
