import { z } from 'zod';
import type { Today } from '../../../base/calendar.ts';
import { NEWCOMER, rate, ratingSchema } from '../../../records/rating.ts';
import type { Puzzle } from './bank.ts';
import { lostReminderSchema, reminderSchema } from './reminder/state.ts';
import { afterSolving, streakSchema } from './streak.ts';
import { THEMES, type Theme } from './themes.ts';
import type { Verdict } from './verdict.ts';

/** How sure we are of a puzzle's rating, which comes from a formula. */
const PUZZLE_DEVIATION = 100;
const REMEMBERED_PUZZLES = 200;
/** As many as a share's grid shows. */
const REMEMBERED_MISSES = 5;

const attemptSchema = z.object({
  /** A copy of the puzzle, so that no upgrade can change it under the player. */
  id: z.int(),
  start: z.string(),
  winIn: z.int(),
  rating: z.number(),
  /** Set for a daily puzzle: its date, in days since 1970. */
  day: z.int().optional(),
  /** Set if the player asked for it. */
  theme: z.enum(THEMES).optional(),
  /** The right moves so far, each with its reply. */
  played: z.string(),
  /** Counted from 1. Each wrong move ends a try. */
  tries: z.int(),
  /** How many right moves came before each of the first wrong ones. */
  misses: z.array(z.int()).optional(),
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
  seasonPoints: z.int().optional(),
  /** The interaction that posted the result. */
  sharedBy: z.string().optional(),
});

/** One player's puzzles in one server. */
export const puzzlerSchema = streakSchema.extend({
  name: z.string(),
  rating: ratingSchema,
  solved: z.int(),
  bestStreak: z.int(),
  /** Their latest dailies, for the server's results of the day. */
  results: z.array(z.object({ day: z.int(), at: z.number(), tries: z.int() })).optional(),
  /** The latest practice puzzles, which are not given again. */
  recent: z.array(z.int()),
  daily: attemptSchema.optional(),
  practice: attemptSchema.optional(),
  earlier: attemptSchema.optional(),
  themed: attemptSchema.optional(),
  reminder: reminderSchema.optional(),
  lostReminder: lostReminderSchema.optional(),
});

export type Attempt = z.infer<typeof attemptSchema>;
export type Puzzler = z.infer<typeof puzzlerSchema>;

/** A player has one puzzle of each sort in hand. */
export const SLOTS = ['daily', 'practice', 'earlier', 'themed'] as const;
export type Slot = (typeof SLOTS)[number];

export function newPuzzler(name: string): Puzzler {
  return { name, rating: NEWCOMER, solved: 0, streak: 0, bestStreak: 0, recent: [] };
}

/** Starts that day's daily, unless they have had it or a later one. */
export function withDaily(puzzler: Puzzler, puzzle: Puzzle, day: number): Puzzler {
  if ((puzzler.daily?.day ?? -Infinity) >= day) return puzzler;
  const { lostReminder: lost, lastDay = -Infinity } = puzzler;
  // Whoever has solved a daily since has seen the news.
  const lostReminder = lost && lastDay < lost.day ? lost : undefined;
  return { ...puzzler, lostReminder, daily: { ...attemptAt(puzzle), day } };
}

/** A daily that they began on its day is finished as that, or this would be a second try at it. */
export function slotForEarlier({ daily }: Puzzler, day: number): Slot {
  return daily?.day === day && !daily.isSolved ? 'daily' : 'earlier';
}

export function withEarlier(puzzler: Puzzler, puzzle: Puzzle, day: number): Puzzler {
  const attempt = puzzler[slotForEarlier(puzzler, day)];
  if (attempt?.day === day && !attempt.isSolved) return puzzler;
  return { ...puzzler, earlier: { ...attemptAt(puzzle), day } };
}

/** `theme` is the one that they asked for. */
export function withPractice(puzzler: Puzzler, puzzle: Puzzle, theme?: Theme): Puzzler {
  return {
    ...puzzler,
    [theme ? 'themed' : 'practice']: { ...attemptAt(puzzle), theme },
    recent: [...puzzler.recent, puzzle.id].slice(-REMEMBERED_PUZZLES),
  };
}

function attemptAt({ id, moves: start, winIn, rating }: Puzzle): Attempt {
  return { id, start, winIn, rating, played: '', tries: 1 };
}

/** An earlier daily may be known already, and a theme is a hint. */
export function isRated(slot: Slot): boolean {
  return slot === 'daily' || slot === 'practice';
}

export function movesLeft({ winIn, played }: Attempt): number {
  return winIn - played.length / 2;
}

export function afterMove(
  puzzler: Puzzler,
  slot: Slot,
  column: number,
  verdict: Verdict,
  { excused }: Today,
): Puzzler {
  const before = puzzler[slot];
  if (!before) return puzzler;
  const attempt = attemptAfter(before, column, verdict);
  if (verdict.type === 'right' || !isRated(slot)) return { ...puzzler, [slot]: attempt };
  const rated = withOutcomeRated(puzzler, slot, attempt);
  if (!attempt.isSolved) return rated;
  const after = { ...rated, solved: puzzler.solved + 1 };
  if (attempt.day === undefined) return after;
  const run = afterSolving(puzzler, { day: attempt.day, excused });
  return { ...after, ...run, bestStreak: Math.max(run.streak, puzzler.bestStreak) };
}

function attemptAfter(before: Attempt, column: number, verdict: Verdict): Attempt {
  const { played, misses = [] } = before;
  if (verdict.type === 'right') return { ...before, played: `${played}${column}${verdict.reply}` };
  if (verdict.type === 'solved') return { ...before, isSolved: true, played: `${played}${column}` };
  return {
    ...before,
    wrong: { column, reply: verdict.reply, why: verdict.why, left: verdict.left },
    misses: [...misses, played.length / 2].slice(0, REMEMBERED_MISSES),
  };
}

/** Only the first outcome of a puzzle moves the rating. */
function withOutcomeRated(puzzler: Puzzler, slot: Slot, attempt: Attempt): Puzzler {
  if (attempt.ratingChange !== undefined) return { ...puzzler, [slot]: attempt };
  const opponent = { rating: attempt.rating, rd: PUZZLE_DEVIATION };
  const rating = rate(puzzler.rating, [{ opponent, points: attempt.isSolved ? 1 : 0 }]);
  const ratedTo = Math.round(rating.rating);
  const ratingChange = ratedTo - Math.round(puzzler.rating.rating);
  return { ...puzzler, rating, [slot]: { ...attempt, ratedTo, ratingChange } };
}

export function tryingAgain(attempt: Attempt): Attempt {
  return attempt.wrong ? { ...attempt, wrong: undefined, tries: attempt.tries + 1 } : attempt;
}
