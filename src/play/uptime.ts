import type { Logger } from 'pino';
import { z } from 'zod';
import { UnreadableDocument } from '../store/document.ts';
import { readAllReadable } from '../store/reading.ts';
import { BUCKETS, type Store } from '../store/store.ts';
import { transact } from '../store/transaction.ts';
import type { Clock } from './clock.ts';
import type { Place } from './place.ts';

const RECORD_EVERY_MS = 700;
/** How long to wait for another process's record before its shard counts as down. */
const PATIENCE_MS = 2500;
/** A longer silence between two checks means that this process itself was stalled. */
const LONGEST_GAP_MS = 1500;
const SLOW_ANSWER_MS = 150;

/** An unbroken stretch in which a shard's clicks could be heard and stored. */
const spanSchema = z.object({ since: z.number(), until: z.number() });
type Span = z.infer<typeof spanSchema>;

/** Knows whether a click would have got through at a given moment, on any shard. */
export class Uptime {
  private readonly connectedSince = new Map<number, number>();
  private storeSpan: Span | undefined;
  private lastAnswerMs = 0;
  private recordedAt = 0;

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
    private readonly log: Logger,
    private readonly shardCount: number,
  ) {}

  shardUp(shard: number): void {
    if (!this.connectedSince.has(shard)) this.connectedSince.set(shard, this.clock.now());
  }

  shardDown(shard: number): void {
    this.connectedSince.delete(shard);
  }

  storeDown(): void {
    this.storeSpan = undefined;
  }

  /** Whether a click on any of this many shards would count right now. */
  isUp(shards: number): boolean {
    return this.storeSpan !== undefined && this.connectedSince.size >= shards;
  }

  /** Notes that the store has just answered a question asked at `askedAt`. */
  storeAnswered(askedAt: number): void {
    const now = this.clock.now();
    const answerMs = now - askedAt;
    // Measured against the last answer, so that a freeze counts and a distant store does not.
    const froze = answerMs > SLOW_ANSWER_MS + 2 * this.lastAnswerMs;
    const span = this.storeSpan;
    const isUnbroken = span && !froze && askedAt - span.until < LONGEST_GAP_MS;
    this.storeSpan = { since: isUnbroken ? span.since : now, until: now };
    this.lastAnswerMs = answerMs;
  }

  /** Writes this process's spans for the others to read. */
  async record(): Promise<void> {
    const now = this.clock.now();
    if (now - this.recordedAt < RECORD_EVERY_MS) return;
    await Promise.all([...this.connectedSince.keys()].map((shard) => this.recordShard(shard)));
    this.recordedAt = now;
  }

  async at(place: Place, moment: number): Promise<'up' | 'down' | 'unknown'> {
    const shard = Number((BigInt(place.guildId ?? 0) >> 22n) % BigInt(this.shardCount));
    const own = this.spanOf(shard);
    if (own && own.since <= moment) return moment <= own.until ? 'up' : 'unknown';

    const reader = { store: this.store, log: this.log };
    const [stored] = await readAllReadable(
      reader,
      shard % BUCKETS,
      [this.keyOf(shard)],
      spanSchema,
    );
    if (stored && stored.until >= moment) return stored.since <= moment ? 'up' : 'down';
    return this.clock.now() - moment > PATIENCE_MS ? 'down' : 'unknown';
  }

  private spanOf(shard: number): Span | undefined {
    const connected = this.connectedSince.get(shard);
    if (connected === undefined || !this.storeSpan) return undefined;
    const { since, until } = this.storeSpan;
    return connected <= until ? { since: Math.max(since, connected), until } : undefined;
  }

  private async recordShard(shard: number): Promise<void> {
    const own = this.spanOf(shard);
    if (!own) return;
    const key = this.keyOf(shard);
    try {
      await transact(this.store, shard % BUCKETS, async (transaction) => {
        // Two processes on one shard, as in a rolling deploy, join their spans.
        const stored = await transaction.get(key, spanSchema);
        const joined = stored && stored.until >= own.since ? stored : own;
        const since = Math.min(joined.since, own.since);
        transaction.put(key, { since, until: Math.max(joined.until, own.until) });
      });
    } catch (error) {
      // `at` reports it when it matters. This process still knows its own shards.
      if (!(error instanceof UnreadableDocument)) throw error;
    }
  }

  private keyOf(shard: number): string {
    return `shard:${this.shardCount}:${shard}`;
  }
}
