import { EVERY_BUCKET, type Store } from '../store/store.ts';

/** Longer than a process takes to show itself, so that its last wakes are found if it dies first. */
const WATCHFUL_MS = 40_000;
const SCAN_MS = { watchful: 2000, rarest: 3_600_000 } as const;

/**
 * When each bucket next has a wake, so that a process need not keep asking. It hears of its own
 * wakes as it commits them, and finds any others by scanning all the buckets.
 */
export class Agenda {
  /** By bucket. A time may be too early, since its wake may have moved. */
  private readonly next = EVERY_BUCKET.map(() => Infinity);
  private doubtedAt = -Infinity;
  private scannedAt = -Infinity;

  constructor(private readonly store: Pick<Store, 'nextWakes'>) {}

  note(bucket: number, wakeAt: number | undefined): void {
    this.lower(bucket, wakeAt);
  }

  /** There may be wakes that this process has not heard of, and more on their way. */
  doubt(now: number): void {
    this.doubtedAt = now;
    this.scannedAt = -Infinity;
  }

  hasWakeBy(moment: number): boolean {
    return this.next.some((at) => at <= moment);
  }

  bucketsDueBy(moment: number): number[] {
    return EVERY_BUCKET.filter((bucket) => (this.next[bucket] ?? Infinity) <= moment);
  }

  /** All of them when it is time to scan, and else those that seem due within `aheadMs`. */
  bucketsToAsk(now: number, aheadMs: number): readonly number[] {
    if (!this.isTimeToScan(now)) return this.bucketsDueBy(now + aheadMs);
    this.scannedAt = now;
    return EVERY_BUCKET;
  }

  /** If this fails the buckets are forgotten, so the caller must `doubt`. */
  async refresh(buckets: readonly number[]): Promise<void> {
    // Cleared first, so that a wake which is noted meanwhile outlives the answer.
    for (const bucket of buckets) this.next[bucket] = Infinity;
    const times = await this.store.nextWakes(buckets);
    for (const [index, bucket] of buckets.entries()) this.lower(bucket, times[index]);
  }

  /** After the watchful time each pause is twice the last, for writers that never show themselves. */
  private isTimeToScan(now: number): boolean {
    const sureForMs = this.scannedAt - this.doubtedAt;
    const pause = sureForMs < WATCHFUL_MS ? SCAN_MS.watchful : Math.min(sureForMs, SCAN_MS.rarest);
    // The clock may have been set back.
    return Math.abs(now - this.scannedAt) >= pause;
  }

  private lower(bucket: number, at = Infinity): void {
    this.next[bucket] = Math.min(this.next[bucket] ?? Infinity, at);
  }
}
