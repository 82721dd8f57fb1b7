import type { Time } from '../base/time.ts';
import type { Hearing } from './clocks.ts';
import type { Place } from './place.ts';

/** How long to wait for proof, from a connection or from the process that has it. */
const PATIENCE_MS = 2500;
/** Nothing is known of a longer silence: this process was resting or stalled, or the network was. */
export const LONGEST_GAP_MS = 1500;
const SLOW_ANSWER_MS = 150;

/** An unbroken stretch of working, as far as it has been proved. */
export interface Span {
  readonly since: number;
  readonly until: number;
}

/** The connections that carry people's input to this process. */
export interface Connections {
  /** Undefined while there is none for this place. */
  spanOf(place: Place): Span | undefined;
  /** Has the connection prove that it works. Returns when it was last asked to. */
  askForProof(place: Place): number;
  /** When one of them last began to work. */
  readonly lastBeganAt: number;
}

/** Knows whether input would have reached this process, and been stored, at a given moment. */
export class Uptime implements Hearing {
  /** How often the store has failed or disconnected. */
  storeLapses = 0;
  private storeSpan: Span | undefined;
  /** When the store last failed, or this process last stood still. */
  private failedAt = 0;
  private lastAnswerMs = 0;
  private skippedMs = 0;

  constructor(
    private readonly time: Time,
    private readonly connections: Connections,
  ) {}

  get isStoreUp(): boolean {
    return this.storeSpan !== undefined;
  }

  /** When the latest outage of any kind ended, as far as is known. */
  get lastOutageAt(): number {
    return Math.max(this.failedAt, this.connections.lastBeganAt);
  }

  storeDown(): void {
    this.storeSpan = undefined;
    this.failedAt = this.time.now();
    this.storeLapses++;
  }

  /** Notes that a timer ran this late. Nothing is heard while a process stands still. */
  timerRan(lateMs: number): void {
    if (lateMs > LONGEST_GAP_MS) this.failedAt = this.time.now();
  }

  /** Notes that the store has just answered a question asked at `askedAt`. */
  storeAnswered(askedAt: number): void {
    const now = this.time.now();
    const answerMs = now - askedAt;
    // Measured against the last answer, so that a freeze counts and a distant store does not.
    const froze = answerMs > SLOW_ANSWER_MS + 2 * this.lastAnswerMs;
    const skippedMs = this.time.skippedMs?.() ?? 0;
    const span = this.storeSpan;
    // Nobody can ask the store during time that the playground skips.
    const wasSkipped = skippedMs !== this.skippedMs;
    const isUnbroken = span && (wasSkipped || (!froze && askedAt - span.until < LONGEST_GAP_MS));
    this.storeSpan = { since: isUnbroken ? span.since : now, until: now };
    this.lastAnswerMs = answerMs;
    this.skippedMs = skippedMs;
  }

  since(place: Place): number | undefined {
    const connection = this.connections.spanOf(place);
    return connection && Math.max(connection.since, this.failedAt);
  }

  at(place: Place, moment: number): 'up' | 'down' | 'unknown' {
    const [connection, store] = [this.connections.spanOf(place), this.storeSpan];
    let waitingSince = moment;
    if (connection && store && Math.max(connection.since, store.since) <= moment) {
      if (connection.until >= moment) return store.until >= moment ? 'up' : 'unknown';
      waitingSince = this.connections.askForProof(place);
    }
    return this.time.now() - waitingSince > PATIENCE_MS ? 'down' : 'unknown';
  }
}
