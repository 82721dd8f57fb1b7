// What a solved daily means to its server: the day's results, the server's streak and the season.

import { type Calendar, type Today, todayIn } from '../../../../base/calendar.ts';
import { UTC } from '../../../../base/zones.ts';
import { type DayRanking, readDayRanking, withDayResult } from '../../../../records/day-ranking.ts';
import { indexes } from '../../../../records/keys.ts';
import { addDailySolve } from '../../../../records/season-points.ts';
import type { DocumentKind } from '../../../../store/document.ts';
import { bucketOf, isInOwnBucket, type Store } from '../../../../store/store.ts';
import { Transaction } from '../../../../store/transaction.ts';
import type { Person } from '../../../../ui/person.ts';
import type { Puzzler } from '../state.ts';
import { puzzlerKey, puzzlerKind, solversRanking } from '../stored.ts';
import { afterSolving, type Streak, streakOn, streakSchema } from '../streak.ts';

const NO_STREAK: Streak = { streak: 0 };

const streakKey = (guildId: string): string => `puzzle-streak:${guildId}`;

/** Days in a row on which anyone in a server solved the daily. Only a day's first solver writes it. */
export const serverStreakKind: DocumentKind<Streak> = {
  prefix: 'puzzle-streak',
  format: 1,
  schema: streakSchema,
  belongsAt: isInOwnBucket(/^puzzle-streak:\d+$/),
  listings: (key) => [{ ranking: indexes.records(key.split(':')[1] ?? ''), member: key }],
};

interface Solve {
  readonly guildId: string;
  readonly player: Person;
  readonly calendar: Calendar;
  readonly now: number;
}

/** Call it in the commit that solves the daily. One that is finished the day after still counts. */
export async function countSolve(
  transaction: Transaction,
  puzzler: Puzzler,
  { guildId, player, calendar, now }: Solve,
): Promise<Puzzler> {
  const [{ daily }, { day: today, excused }] = [puzzler, todayIn(calendar, now)];
  if (daily?.day === undefined || daily.day < today - 1) return puzzler;
  const { day, tries } = daily;
  await transaction.unlessCorrupt(async () => {
    const run = (await transaction.get(serverStreakKind, streakKey(guildId))) ?? NO_STREAK;
    if (day > (run.lastDay ?? -Infinity))
      transaction.put(serverStreakKind, streakKey(guildId), afterSolving(run, { day, excused }));
  });
  const solve = { guildId, player, day, tries };
  const seasonPoints = await addDailySolve(transaction, solve, calendar.timezone ?? UTC, now);
  return {
    ...puzzler,
    daily: { ...daily, seasonPoints },
    results: withDayResult(puzzler.results, { day, at: now, tries }),
  };
}

/** Fewest tries first, and of equals the earliest. */
export function readSolvers(
  store: Store,
  scope: string,
  day: number,
  limit: number,
): Promise<DayRanking<{ tries: number }>> {
  const where = { kind: puzzlerKind, keyOf: puzzlerKey, rankingOf: solversRanking };
  return readDayRanking(store, { ...where, scope, day, limit });
}

/** The server's streak as it stood when `day` ended. */
export async function readServerStreak(
  store: Store,
  guildId: string,
  day: number,
  today: Today,
): Promise<number> {
  const reads = new Transaction(store, bucketOf(guildId));
  const [run = NO_STREAK] = await reads.getAll(serverStreakKind, [streakKey(guildId)]);
  // Someone may have solved today's already.
  const hasGrown = (run.lastDay ?? -Infinity) > day;
  return hasGrown ? run.streak - 1 : streakOn(run, today);
}
