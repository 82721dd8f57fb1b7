import { DAY_MS } from '../base/days.ts';
import { type Due, EVERY_BUCKET, type Hint, type Store } from '../store/store.ts';

/** The daily scan is a last resort, so that no wake is overlooked for good. */
const SCAN_EVERY_MS = { searching: 2000, resting: DAY_MS } as const;
/** A wake this near, such as the one that guards a paint, is usually moved before it comes. */
const SOON_MS = 10_000;

/**
 * When each bucket next has a wake, so that a process need not keep asking. It learns of wakes from
 * hints, and scans all the buckets when it may have missed some.
 */
export class Agenda {
  /** By bucket. A time may be too early, since its wake may have moved. */
  private readonly next = EVERY_BUCKET.map(() => Infinity);
  /** The near wakes that this process set. They are kept apart, so that it can take them back. */
  private readonly soon = new Map<string, Due>();
  private searchBeganAt = -Infinity;
  private searchMs = 0;
  private scannedAt = -Infinity;

  constructor(private readonly store: Pick<Store, 'nextWakes'>) {}

  note({ bucket, wakeAt, wakes }: Hint, now: number): void {
    if (!wakes) this.lower(bucket, wakeAt);
    for (const [key, at = Infinity] of wakes ?? []) {
      this.soon.delete(`${bucket}:${key}`);
      if (at < now + SOON_MS) this.soon.set(`${bucket}:${key}`, { bucket, key, at });
      else this.lower(bucket, at);
    }
  }

  /** Scans at once, and then often for `ms`: there may be unknown wakes, and more on their way. */
  search(now: number, ms: number): void {
    this.searchBeganAt = now;
    this.searchMs = ms;
    this.scanOnce();
  }

  scanOnce(): void {
    this.scannedAt = -Infinity;
  }

  get isSearching(): boolean {
    // The clock may have been set back.
    return Math.abs(this.scannedAt - this.searchBeganAt) < this.searchMs;
  }

  hasWakeBy(moment: number): boolean {
    return this.bucketsDueBy(moment).length > 0;
  }

  bucketsDueBy(moment: number): number[] {
    const due = new Set(EVERY_BUCKET.filter((at) => (this.next[at] ?? Infinity) <= moment));
    for (const { bucket, at } of this.soon.values()) if (at <= moment) due.add(bucket);
    return [...due];
  }

  /** All of them when it is time to scan, and else those that seem due within `aheadMs`. */
  bucketsToAsk(now: number, aheadMs: number): readonly number[] {
    const pause = SCAN_EVERY_MS[this.isSearching ? 'searching' : 'resting'];
    if (Math.abs(now - this.scannedAt) < pause) return this.bucketsDueBy(now + aheadMs);
    this.scannedAt = now;
    return EVERY_BUCKET;
  }

  /** If this fails the buckets are forgotten, so the caller must `search`. */
  async refresh(buckets: readonly number[]): Promise<void> {
    // Cleared first, so that a wake which is noted meanwhile outlives the answer.
    for (const bucket of buckets) this.next[bucket] = Infinity;
    for (const [name, { bucket }] of this.soon)
      if (buckets.includes(bucket)) this.soon.delete(name);
    const times = await this.store.nextWakes(buckets);
    for (const [index, bucket] of buckets.entries()) this.lower(bucket, times[index]);
  }

  private lower(bucket: number, at = Infinity): void {
    this.next[bucket] = Math.min(this.next[bucket] ?? Infinity, at);
  }
}
