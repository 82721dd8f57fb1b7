import type { Logger } from 'pino';
import type { DocumentKind } from '../store/document.ts';
import { bucketOf, type Store } from '../store/store.ts';
import { transact } from '../store/transaction.ts';

export const PAGE_SIZE = 10;

export interface Ranked<T> {
  /** Equals share one. */
  readonly place: number;
  readonly value: T;
}

export interface PageQuery<T extends object> {
  readonly scope: string;
  readonly ranking: string;
  readonly kind: DocumentKind<T>;
  readonly keyOf: (userId: string) => string;
  /** Counted from 1. Any page beyond the end gives the last. */
  readonly page: number;
  readonly viewerId: string;
}

export interface RankingPage<T> {
  readonly page: number;
  readonly pages: number;
  readonly leaders: readonly Ranked<T>[];
  readonly viewer: Ranked<T> | undefined;
  /** The viewer's document, with or without a place. */
  readonly own: T | undefined;
}

/** A few reads of one page's worth, however many players there are. */
export async function readRankingPage<T extends object>(
  { store, log }: { store: Store; log: Logger },
  { scope, ranking, kind, keyOf, page: wanted, viewerId }: PageQuery<T>,
): Promise<RankingPage<T>> {
  const bucket = bucketOf(scope);
  const { size, place } = await store.placeOf(bucket, ranking, viewerId);
  const pages = Math.max(1, Math.ceil(size / PAGE_SIZE));
  const page = Math.min(wanted, pages);
  const offset = (page - 1) * PAGE_SIZE;
  const members = await store.ranked(bucket, ranking, offset, PAGE_SIZE);
  const keys = [viewerId, ...members].map(keyOf);
  const [[own, ...values], top] = await Promise.all([
    transact(store, bucket, (reads) => reads.getAll(kind, keys), log),
    // The page's first player may have equals on the page before.
    offset > 0 && members[0] ? store.placeOf(bucket, ranking, members[0]) : { place: 1 },
  ]);
  const scores = values.map((value, index) => {
    const listings = kind.listings?.(keyOf(members[index] ?? ''), value) ?? [];
    return value && listings.find((listing) => listing.ranking === ranking)?.score?.(value);
  });
  const placeAt = (index: number): number => {
    const firstEqual = scores.indexOf(scores[index]);
    return (firstEqual === 0 && top.place) || offset + firstEqual + 1;
  };
  return {
    page,
    pages,
    own,
    leaders: values.flatMap((value, index) => (value ? { place: placeAt(index), value } : [])),
    viewer: own && place !== undefined ? { place, value: own } : undefined,
  };
}
