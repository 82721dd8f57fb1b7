import type { Clock } from '../clock.ts';
import type { Place } from './place.ts';

/** How long to wait for proof, from a heartbeat or from the process that runs the shard. */
const PATIENCE_MS = 2500;
/** Nothing is known of a longer silence: this process was resting or stalled, or the network was. */
const LONGEST_GAP_MS = 1500;
const SLOW_ANSWER_MS = 150;
/** Discord closes a connection that sends more than 120 times a minute. */
const HEARTBEAT_EVERY_MS = 600;

/** An unbroken stretch of working, as far as it has been proved. */
interface Span {
  readonly since: number;
  readonly until: number;
}

interface Connection extends Span {
  readonly heartbeat?: { readonly sentAt: number; readonly isAnswered: boolean };
}

/** Knows whether a click would have been heard and stored by this process at a given moment. */
export class Uptime {
  /** How often the store has failed or disconnected. */
  storeLapses = 0;
  private readonly connections = new Map<number, Connection>();
  private storeSpan: Span | undefined;
  /** When the store last failed, or this process last stood still. */
  private failedAt = 0;
  private lastAnswerMs = 0;
  private skippedMs = 0;

  constructor(
    private readonly clock: Clock,
    private readonly shardCount: number,
  ) {}

  /** The gateway sets this. Each answer must be reported to `shardAnswered`. */
  sendHeartbeat: (shard: number) => void = () => {};

  shardUp(shard: number): void {
    const now = this.clock.now();
    if (!this.connections.has(shard)) this.connections.set(shard, { since: now, until: now });
  }

  shardDown(shard: number): void {
    this.connections.delete(shard);
  }

  /** A silent connection looks open for over a minute, so only an answer proves anything. */
  shardAnswered(shard: number): void {
    const connection = this.connections.get(shard);
    if (!connection) return;
    const { heartbeat, since } = connection;
    const now = this.clock.now();
    const wasSilent = heartbeat?.isAnswered === false && now - heartbeat.sentAt > LONGEST_GAP_MS;
    this.connections.set(shard, {
      since: wasSilent ? now : since,
      until: now,
      heartbeat: heartbeat && { ...heartbeat, isAnswered: true },
    });
  }

  storeDown(): void {
    this.storeSpan = undefined;
    this.failedAt = this.clock.now();
    this.storeLapses++;
  }

  /** Notes that a timer ran this late. Nothing is heard while a process stands still. */
  timerRan(lateMs: number): void {
    if (lateMs > LONGEST_GAP_MS) this.failedAt = this.clock.now();
  }

  /** When the latest outage of any kind ended, as far as is known. */
  get lastOutageAt(): number {
    return Math.max(this.failedAt, ...[...this.connections.values()].map(({ since }) => since));
  }

  hears(place: Place): boolean {
    return this.connections.has(this.shardOf(place));
  }

  /** Notes that the store has just answered a question asked at `askedAt`. */
  storeAnswered(askedAt: number): void {
    const now = this.clock.now();
    const answerMs = now - askedAt;
    // Measured against the last answer, so that a freeze counts and a distant store does not.
    const froze = answerMs > SLOW_ANSWER_MS + 2 * this.lastAnswerMs;
    const skippedMs = this.clock.skippedMs?.() ?? 0;
    const span = this.storeSpan;
    // Nobody can ask the store during time that the playground skips.
    const wasSkipped = skippedMs !== this.skippedMs;
    const isUnbroken = span && (wasSkipped || (!froze && askedAt - span.until < LONGEST_GAP_MS));
    this.storeSpan = { since: isUnbroken ? span.since : now, until: now };
    this.lastAnswerMs = answerMs;
    this.skippedMs = skippedMs;
  }

  /** Whether a click on any of this many shards would count right now. */
  isUp(shards: number): boolean {
    return this.storeSpan !== undefined && this.connections.size >= shards;
  }

  /** Since when nothing is known to have kept a click from counting. */
  since(place: Place): number {
    const connection = this.connections.get(this.shardOf(place));
    return Math.max(connection?.since ?? this.clock.now(), this.failedAt);
  }

  /** While the answer is `unknown`, proof is on its way: ask again soon. */
  at(place: Place, moment: number): 'up' | 'down' | 'unknown' {
    const shard = this.shardOf(place);
    const [connection, store] = [this.connections.get(shard), this.storeSpan];
    let waitingSince = moment;
    if (connection && store && Math.max(connection.since, store.since) <= moment) {
      if (connection.until >= moment) return store.until >= moment ? 'up' : 'unknown';
      waitingSince = this.askForProof(shard, connection);
    }
    return this.clock.now() - waitingSince > PATIENCE_MS ? 'down' : 'unknown';
  }

  private shardOf({ guildId }: Place): number {
    return Number((BigInt(guildId ?? 0) >> 22n) % BigInt(this.shardCount));
  }

  /** Returns when the latest heartbeat was sent. */
  private askForProof(shard: number, connection: Connection): number {
    const now = this.clock.now();
    const last = connection.heartbeat;
    if (last && (!last.isAnswered || now - last.sentAt < HEARTBEAT_EVERY_MS)) return last.sentAt;
    this.connections.set(shard, { ...connection, heartbeat: { sentAt: now, isAnswered: false } });
    this.sendHeartbeat(shard);
    return now;
  }
}
