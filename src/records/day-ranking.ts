// One day's results in a server. Each stands in its player's own document, which lists itself in
// the day's ranking. So players share no document, and a result needs no wake to expire.

import { DAY_MS } from '../base/days.ts';
import type { DocumentKind } from '../store/document.ts';
import { bucketOf, type Store } from '../store/store.ts';
import { Transaction } from '../store/transaction.ts';
import type { Person } from '../ui/person.ts';

/** Yesterday's result must outlive the arrival of today's. */
const DAYS_KEPT = 2;
/** More milliseconds than can pass between a day's start and its last result. */
const MERIT_STEP = 1e10;

interface DayResult {
  readonly day: number;
  readonly at: number;
}

export function withDayResult<R extends DayResult>(kept: readonly R[] = [], result: R): R[] {
  return [...kept.filter(({ day }) => day !== result.day), result]
    .sort((a, b) => a.day - b.day)
    .slice(-DAYS_KEPT);
}

/** The higher `merit` leads, and of equals the earlier. */
export function dayScore(merit: number, { day, at }: DayResult): number {
  return merit * MERIT_STEP - (at - day * DAY_MS);
}

interface DayQuery<R> {
  readonly scope: string;
  readonly day: number;
  readonly kind: DocumentKind<{ name: string; results?: R[] }>;
  readonly keyOf: (scope: string, userId: string) => string;
  readonly rankingOf: (scope: string, day: number) => string;
  readonly limit: number;
}

export interface DayRanking<R> {
  readonly leaders: readonly (R & { readonly player: Person })[];
  /** Everyone in it, leader or not. */
  readonly size: number;
}

/** Three reads at most, however many have played. */
export async function readDayRanking<R extends DayResult>(
  store: Store,
  { scope, day, kind, keyOf, rankingOf, limit }: DayQuery<R>,
): Promise<DayRanking<R>> {
  const [bucket, ranking] = [bucketOf(scope), rankingOf(scope, day)];
  const ids = await store.ranked(bucket, ranking, 0, limit);
  const keys = ids.map((id) => keyOf(scope, id));
  const documents = await new Transaction(store, bucket).getAll(kind, keys);
  const leaders = ids.flatMap((id, index) => {
    const { name = '', results } = documents[index] ?? {};
    const result = results?.find((each) => each.day === day);
    return result ? [{ ...result, player: { id, name } }] : [];
  });
  if (ids.length < limit) return { leaders, size: leaders.length };
  return { leaders, size: (await store.placeOf(bucket, ranking, '')).size };
}
