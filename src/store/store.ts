/**
 * Data is split into buckets and no commit spans two, so that on Redis Cluster each commit stays
 * in one slot. Changing the count, or `bucketOf`, would orphan everything stored.
 */
export const BUCKETS = 64;

export const EVERY_BUCKET: readonly number[] = Array.from({ length: BUCKETS }, (_, at) => at);

/** The bucket of a server, or of a channel that is in no server. */
export function bucketOf(snowflake: string): number {
  const id = BigInt(snowflake);
  return Number(((id >> 22n) + id) % BigInt(BUCKETS));
}

/** For a key of this pattern whose second word is its server or channel. */
export function isInOwnBucket(pattern: RegExp): (key: string, bucket: number) => boolean {
  return (key, bucket) => pattern.test(key) && bucketOf(key.split(':')[1] ?? '') === bucket;
}

/** A limit that takes in a whole ranking. */
export const ALL = 2 ** 31;

/** One atomic change. Throughout, `undefined` means absent or removed. */
export interface Change {
  /** The text that each document must still have. */
  readonly expect: ReadonlyMap<string, string | undefined>;
  readonly documents: ReadonlyMap<string, string | undefined>;
  /** When each document next needs attention. */
  readonly wakes: ReadonlyMap<string, number | undefined>;
  readonly ranks: readonly Rank[];
  /** A step towards removing data. A full Redis takes it, as it does any removal of a document. */
  readonly isCleanUp?: boolean;
}

/** News of a commit. It may be lost, so the store stays the truth. */
export interface Hint {
  readonly bucket: number;
  /** The documents that it wrote. */
  readonly keys: readonly string[];
  /** The earliest wake that it set. */
  readonly wakeAt?: number;
  /** Given only if it was applied, and this process has not set any of them again since. */
  readonly wakes?: Change['wakes'];
}

export interface Rank {
  readonly ranking: string;
  readonly member: string;
  readonly score: number | undefined;
}

export interface Due {
  readonly bucket: number;
  readonly key: string;
  readonly at: number;
}

export interface Placing {
  readonly size: number;
  /** Counted from 1, and shared by equal scores. Absent for someone who is not ranked. */
  readonly place?: number;
}

export interface StoredDocument {
  readonly bucket: number;
  readonly key: string;
  readonly text: string;
}

/** The store could not be reached or written. After a commit, the outcome is unknown. */
export class StoreError extends Error {}

/** Knows nothing of games. Every method but `close` may reject with a `StoreError`. */
export interface Store {
  read(bucket: number, keys: readonly string[]): Promise<(string | undefined)[]>;
  /** Applies all of the change, or none of it and returns false if an expectation fails. */
  commit(bucket: number, change: Change): Promise<boolean>;
  /**
   * Tells of each commit that was, or may have been, applied. After `onGap`, hints may have been
   * lost and anything may have changed. Returns the way to stop.
   */
  watch(onHint: (hint: Hint) => void, onGap?: () => void): () => void;
  /** Whether `watch` tells of other processes' commits too. Each change of this is a gap. */
  readonly hearsOthers: boolean;
  /** A page of members, highest score first. Ties fall in reverse order of member. */
  ranked(bucket: number, ranking: string, offset: number, limit: number): Promise<string[]>;
  placeOf(bucket: number, ranking: string, member: string): Promise<Placing>;
  /**
   * The wakes that have come, oldest first. They stay until a commit moves them.
   * Of more than `limit`, a store may give each bucket's oldest in place of the oldest of all.
   * Given `buckets`, it may leave the others out.
   */
  due(now: number, limit: number, buckets?: readonly number[]): Promise<Due[]>;
  /** The time of each bucket's first wake. A store may give the first of all buckets in its place. */
  nextWakes(buckets: readonly number[]): Promise<(number | undefined)[]>;
  /**
   * Every document, in no order. One that changes meanwhile may come in either version, or twice.
   * With `isSnapshot` each comes once, and each bucket is as it was at one moment.
   */
  documents(options?: { isSnapshot?: boolean }): AsyncIterable<StoredDocument>;
  /**
   * Has `fill` write to an empty draft, which then takes the place of everything in one step.
   * Whatever fails or is killed, the store is all old or all new. `lastCheck` runs just before that
   * step, and may throw to call it off.
   */
  replace(fill: Fill, lastCheck?: () => Promise<void>): Promise<void>;
  close(): Promise<void>;
}

/** The next contents of a store, which nobody else can see yet. */
export type Draft = Pick<Store, 'read' | 'commit'>;

export type Fill = (draft: Draft) => Promise<void>;

/** An import that shows no sign of life for this long is dead, and a bot removes its draft. */
export const ABANDONED_MS = 10 * 60_000;

export const OVERTAKEN = 'Another import began, or this one stood still for too long.';
