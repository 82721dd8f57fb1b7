import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { messageOf } from '../../base/message-of.ts';
import { isFailingOver } from './failing-over.ts';

/** An event of our own on the client, with a sentence for the log. */
export const REPLICA_WARNING = 'replica warning';

/** A replica that takes longer is lost, and play goes on without it. */
const LOST_AFTER_MS = 1000;
/** `WAIT` holds up the commands behind it, so all that are on their way must fit in their timeout. */
const WAIT_MS = 100;
const WAITS_AT_ONCE = 3;
const FAILOVER_MS = { askEvery: 250, longest: 10_000 } as const;
/** Looking costs a command, which a server that has never had a replica should seldom pay. */
const LOOK_EVERY_MS = { likely: 1000, unlikely: 60_000 } as const;

/** A replica reports each second. One that is frozen or cut off stays "online" for a minute. */
const LIVE_REPLICA = /^slave\d+:.*state=online.*lag=[01]\b/gm;
/** Replies that tell of the server's state. Any other error reply forbids the command. */
const PASSING = /^(UNBLOCKED|LOADING|BUSY|MASTERDOWN|CLUSTERDOWN)|with (replica|slave) instances/;

/** The replicas of a primary, as one connection to it knows them. */
export class Replicas {
  private readonly socket: Redis['stream'];
  /** How many a write must reach. */
  private count = 0;
  /** How many were live at the last look. */
  private live = 0;
  private failover: Promise<void> | undefined;
  private lookedAt = -Infinity;
  private looking: Promise<void> | undefined;
  private isForbidden = false;
  private nextWait: Promise<number> | undefined;
  private readonly waits = new Set<Promise<unknown>>();

  constructor(
    private readonly primary: Redis,
    private areLikely: boolean,
    private readonly warn: (warning: string) => void,
  ) {
    this.socket = primary.stream;
  }

  /**
   * Resolves once every live replica has a write, since a failover may choose any of them.
   * Called just after the write is sent, it asks in the same round trip.
   */
  async catchUp(written: Promise<unknown>): Promise<void> {
    if (this.isForbidden) return;
    try {
      let [reached] = await Promise.all([this.count > 0 ? this.wait() : 0, this.look(), written]);
      const giveUpAt = performance.now() + LOST_AFTER_MS;
      while (reached < this.live && performance.now() < giveUpAt) reached = await this.wait();
      if (reached < this.count) await this.goOnWith(reached);
    } catch (error) {
      // The write's own failure says more.
      await written;
      if (!isRefusal(error)) throw error;
      this.giveUp(error);
    }
  }

  private look(): Promise<void> | undefined {
    const pause = this.areLikely ? LOOK_EVERY_MS.likely : LOOK_EVERY_MS.unlikely;
    // The clock may have been set back.
    if (Math.abs(Date.now() - this.lookedAt) < pause) return this.looking;
    this.looking ??= this.primary
      .info('replication')
      .then((info) => {
        this.lookedAt = Date.now();
        this.areLikely ||= /^slave\d+:/m.test(info);
        this.live = info.match(LIVE_REPLICA)?.length ?? 0;
        this.count = Math.max(this.count, this.live);
      })
      .finally(() => {
        this.looking = undefined;
      });
    return this.looking;
  }

  /** How many replicas have all that was sent so far. The writes of one turn share a `WAIT`. */
  private wait(): Promise<number> {
    this.nextWait ??= this.sendWait();
    return this.nextWait;
  }

  private async sendWait(): Promise<number> {
    await nextTurn();
    while (this.waits.size >= WAITS_AT_ONCE) await Promise.race(this.waits);
    this.nextWait = undefined;
    this.checkConnection();
    const reached = this.primary.wait(this.count, WAIT_MS);
    const settled: Promise<unknown> = reached
      .catch(() => {})
      .then(() => this.waits.delete(settled));
    this.waits.add(settled);
    return reached;
  }

  private async goOnWith(count: number): Promise<void> {
    this.failover ??= this.outwaitFailover().finally(() => {
      this.failover = undefined;
    });
    await this.failover;
    if (count >= this.count) return;
    this.warn(`A replica of Redis has stopped answering. Play goes on with ${count} left.`);
    this.count = count;
    this.live = count;
    this.lookedAt = Date.now();
  }

  /**
   * A replica also falls silent when it is promoted, and then the old primary's last writes are
   * thrown away. Such a write must fail, which it does when the failover closes the connection.
   */
  private async outwaitFailover(): Promise<void> {
    const giveUpAt = performance.now() + FAILOVER_MS.longest;
    while (performance.now() < giveUpAt && (await isFailingOver(this.primary.options))) {
      await sleep(FAILOVER_MS.askEvery);
      this.checkConnection();
    }
    this.checkConnection();
  }

  private checkConnection(): void {
    if (!this.socket.writable) throw new Error('the connection was lost');
  }

  private giveUp(refusal: unknown): void {
    if (this.areLikely && !this.isForbidden) {
      this.warn(
        `Cannot wait for the replicas of Redis (${messageOf(refusal)}), so a failover could lose ` +
          "the last moves. Allow WAIT and INFO for REDIS_URL's user.",
      );
    }
    this.isForbidden = true;
  }
}

export function isRefusal(error: unknown): boolean {
  return error instanceof Error && error.name === 'ReplyError' && !PASSING.test(error.message);
}
