import type { Logger } from 'pino';
import type { Meter } from '../base/meter.ts';
import type { Time } from '../base/time.ts';
import type { Uptime } from '../play/uptime.ts';
import { kindOf, UnreadableDocument } from '../store/document.ts';
import type { KindWithHooks } from '../store/kind-with-hooks.ts';
import { BUCKETS, type Due, type Store, StoreError } from '../store/store.ts';
import { TooManyConflicts, transact } from '../store/transaction.ts';
import { Agenda } from './agenda.ts';
import { Presence, SEARCH_MS } from './presence.ts';

const SWEEP_EVERY_MS = 200;
/** A resting process still looks at its clock, which a timer does not follow if it jumps. */
const REST_MS = 1000;
/** Sweeps begin this long before a wake, so that `Uptime` knows whether the store worked at it. */
const LEAD_MS = 1500;
/** How many of the oldest due wakes a sweep chooses from. */
const LOOK_AHEAD = 5000;
/** Each sweep starts new workers, so one that waits on Discord holds nobody up. */
const WORKERS = 25;
/** Each may repaint a board, and these must leave room for moves. */
const EARLY_PER_SWEEP = 8;
/** A deadline's result should be on screen within this time. */
const OVERDUE_MS = 2000;
/** A full store still answers reads, so one good sweep does not show that it works. */
const MENDED_AFTER_MS = 1000;
/** A newer release, in a rolling deploy, may soon read what this one cannot. */
const PUT_OFF_MS = { newer: 10_000, broken: 10 * 60_000 } as const;

interface SweeperParts {
  readonly store: Store;
  readonly uptime: Uptime;
  readonly time: Time;
  readonly meter: Meter;
  readonly log: Logger;
}

export interface WakingKind<Parts> extends KindWithHooks {
  /** It must move or remove the wake, unless it wants to be woken again by the next sweep. */
  onWake?(parts: Parts, due: Due): Promise<unknown>;
  /** For a kind whose wakes would otherwise flood Discord. */
  readonly wakesPerSweep?: number;
  /** After an outage, its wakes that lie this near are woken early, to make up for the lost time. */
  readonly afterOutageMs?: number;
}

/**
 * Wakes whatever is due, and leaves the store alone while nothing is. Any number of processes may
 * sweep: one commit wins each wake.
 */
export class Sweeper<Parts> {
  /** How many wakes the last sweep found long past their time. */
  overdue = 0;
  private readonly inHand = new Map<string, Promise<void>>();
  private readonly agenda: Agenda;
  private readonly presence: Presence;
  private sweeping = Promise.resolve();
  private cancelNext: (() => void) | undefined;
  private isResting = false;
  private isStopped = false;
  private lapsesSeen: number | undefined;
  private hasGap = false;
  private failedAt: number | undefined;
  private outageSeen = 0;
  private early: Due[] = [];
  private line: Due[] = [];

  constructor(
    private readonly kinds: readonly WakingKind<Parts>[],
    private readonly parts: Parts & SweeperParts,
  ) {
    this.agenda = new Agenda(parts.store);
    this.presence = new Presence(parts.store);
  }

  start(): void {
    const { store, time } = this.parts;
    store.watch(
      (hint) => {
        this.agenda.note(hint, time.now());
        this.endRestIfNeeded();
      },
      () => {
        this.hasGap = true;
        this.endRestIfNeeded();
      },
    );
    this.sweepNow();
  }

  /** Resolves when the work in hand is done. */
  async stop(): Promise<void> {
    this.isStopped = true;
    this.cancelNext?.();
    await this.sweeping;
    this.line.length = 0;
    await Promise.all(this.inHand.values());
  }

  private endRestIfNeeded(): void {
    if (this.isResting && !this.mayRest()) this.planSweep();
  }

  private sweepNow(): void {
    this.isResting = false;
    this.sweeping = this.sweep()
      .catch((error: unknown) => this.noteFailure(error))
      .then(() => this.planSweep());
  }

  private planSweep(): void {
    if (this.isStopped) return;
    this.cancelNext?.();
    this.isResting = this.mayRest();
    const pause = this.isResting ? REST_MS : SWEEP_EVERY_MS;
    const { time, uptime } = this.parts;
    const realNow = (): number => time.now() - (time.skippedMs?.() ?? 0);
    const plannedFor = realNow() + pause;
    this.cancelNext = time.after(pause, () => {
      uptime.timerRan(realNow() - plannedFor);
      this.sweepNow();
    });
  }

  private mayRest(): boolean {
    const { time } = this.parts;
    // The playground's clock may be wound forward at any moment.
    if (time.skippedMs || this.mayHaveMissedWakes) return false;
    return this.early.length === 0 && !this.agenda.hasWakeBy(time.now() + REST_MS + LEAD_MS);
  }

  /** A commit that failed may still land, and other processes may have worked meanwhile. */
  private get mayHaveMissedWakes(): boolean {
    return this.hasGap || this.parts.uptime.storeLapses !== this.lapsesSeen;
  }

  private search(now: number): void {
    this.agenda.search(now, SEARCH_MS[this.parts.store.hearsOthers ? 'withHints' : 'withoutHints']);
  }

  private async sweep(): Promise<void> {
    const { agenda } = this;
    const { store, uptime, time } = this.parts;
    const now = time.now();
    if (this.mayHaveMissedWakes) this.search(now);
    this.hasGap = false;
    this.lapsesSeen = uptime.storeLapses;

    const near = agenda.bucketsToAsk(now, LEAD_MS);
    if (near.length > 0) await this.timed(() => agenda.refresh(near));
    const buckets = agenda.bucketsDueBy(now);
    const ask = (): Promise<Due[]> => store.due(now, LOOK_AHEAD, buckets);
    const due = buckets.length > 0 ? await this.timed(ask) : [];
    this.overdue = due.filter(({ at }) => at <= now - OVERDUE_MS).length;
    this.handOut(due);
    await this.wakeEarlyAfterOutage(now);
    await this.lookForOthers(now);
  }

  private async lookForOthers(now: number): Promise<void> {
    const { agenda, presence } = this;
    const { lastSeen } = presence;
    if (!presence.isTimeToLook(now, agenda.isSearching)) return;
    if (await this.timed(() => presence.findsOthers(now))) this.search(now);
    // A process may have come and gone, with all of its hints lost.
    else if (presence.lastSeen !== lastSeen) agenda.scanOnce();
  }

  private async wakeEarlyAfterOutage(now: number): Promise<void> {
    const { store, uptime } = this.parts;
    const { lastOutageAt } = uptime;
    if (lastOutageAt !== this.outageSeen && now - lastOutageAt > SWEEP_EVERY_MS) {
      this.early = [];
      for (const { prefix, afterOutageMs } of this.kinds) {
        const buckets = afterOutageMs ? this.agenda.bucketsDueBy(now + afterOutageMs) : [];
        if (!afterOutageMs || buckets.length === 0) continue;
        const near = await this.timed(() => store.due(now + afterOutageMs, LOOK_AHEAD, buckets));
        this.early.push(...near.filter(({ key }) => key.startsWith(`${prefix}:`)));
      }
      this.outageSeen = lastOutageAt;
    }
    for (const due of this.early.splice(0, EARLY_PER_SWEEP))
      if (!this.inHand.has(nameOf(due))) void this.workThrough([due]);
  }

  private handOut(due: Due[]): void {
    // Emptied, so that the last sweep's workers stop when they are done.
    this.line.length = 0;
    if (due.length === 0) return;
    let free = due.filter((wake) => !this.inHand.has(nameOf(wake)));
    for (const { prefix, wakesPerSweep } of this.kinds) {
      if (wakesPerSweep === undefined) continue;
      const isPaced = ({ key }: Due): boolean => key.startsWith(`${prefix}:`);
      for (const wake of inFairOrder(free.filter(isPaced)).slice(0, wakesPerSweep))
        void this.workThrough([wake]);
      free = free.filter((wake) => !isPaced(wake));
    }
    this.line = inFairOrder(free);
    for (let worker = 0; worker < WORKERS; worker++) void this.workThrough(this.line);
  }

  private async workThrough(line: Due[]): Promise<void> {
    for (let due = line.shift(); due; due = line.shift()) {
      const work = this.wake(due).catch((error: unknown) => this.noteFailure(error));
      this.inHand.set(nameOf(due), work);
      await work;
      this.inHand.delete(nameOf(due));
    }
  }

  private async wake(due: Due): Promise<void> {
    const { bucket, key } = due;
    const { store, time, log } = this.parts;
    try {
      const kind = kindOf(this.kinds, key);
      if (!kind.onWake) throw new UnreadableDocument(key, true);
      await kind.onWake(this.parts, due);
    } catch (error) {
      if (error instanceof TooManyConflicts) return;
      if (error instanceof StoreError) throw error;
      // Put off, or it would stay at the head of the line and crowd out the others.
      log.error(error);
      const isNewer = error instanceof UnreadableDocument && error.isNewer;
      const at = time.now() + (isNewer ? PUT_OFF_MS.newer : PUT_OFF_MS.broken);
      await transact(store, bucket, async (transaction) => transaction.wake(key, at));
    }
  }

  /** Every question is timed, since an outage could hide behind any slow one. */
  private async timed<T>(ask: () => Promise<T>): Promise<T> {
    const { uptime, time, log } = this.parts;
    const askedAt = time.now();
    const answer = await ask();
    uptime.storeAnswered(askedAt);
    if (askedAt - (this.failedAt ?? askedAt) > MENDED_AFTER_MS) {
      log.info('The store works again');
      this.failedAt = undefined;
    }
    return answer;
  }

  private noteFailure(error: unknown): void {
    this.parts.uptime.storeDown();
    this.parts.meter.storeFailed();
    if (!this.failedAt) this.parts.log.error(error, 'The store is failing; still trying');
    this.failedAt = this.parts.time.now();
  }
}

const nameOf = ({ bucket, key }: Due): string => `${bucket}:${key}`;

/**
 * Buckets take turns, and each gives its oldest and its newest first. So a server's burst holds up
 * neither other buckets, nor what came due before or after it in its own.
 */
function inFairOrder(oldestFirst: readonly Due[]): Due[] {
  const buckets = Array.from({ length: BUCKETS }, (): Due[] => []);
  for (const due of oldestFirst) buckets[due.bucket]?.push(due);
  return buckets
    .flatMap((all) => all.map((due, at) => ({ due, turn: Math.min(at, all.length - 1 - at) })))
    .sort((a, b) => a.turn - b.turn || a.due.at - b.due.at)
    .map(({ due }) => due);
}
