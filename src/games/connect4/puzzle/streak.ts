import { z } from 'zod';
import type { Today } from '../../../base/calendar.ts';

/** A player's or a server's run of daily puzzles. */
export const streakSchema = z.object({
  /** Dailies in a row, up to `lastDay`. */
  streak: z.int(),
  lastDay: z.int().optional(),
});

export type Streak = z.infer<typeof streakSchema>;
type Day = Pick<Today, 'day' | 'excused'>;

/** The last day whose puzzle keeps the streak going. */
export function lastChance({ lastDay = -Infinity }: Streak, excused: Today['excused']): number {
  const next = lastDay + 1;
  return excused && next >= excused[0] && next <= excused[1] ? excused[1] + 1 : next;
}

export function streakOn(run: Streak, { day, excused }: Day): number {
  return day <= lastChance(run, excused) ? run.streak : 0;
}

export function afterSolving(run: Streak, solved: Day): Streak {
  return { streak: streakOn(run, solved) + 1, lastDay: solved.day };
}
