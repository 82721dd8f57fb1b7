import type { Redis } from 'ioredis';
import { messageOf } from '../../base/message-of.ts';
import { systemTime } from '../../base/time.ts';
import type { Hints } from '../hints.ts';
import { type Channel, Peers } from '../peers.ts';
import type { Change } from '../store.ts';
import type { Link } from './link.ts';
import { isRefusal } from './replicas.ts';

/** An event of our own on the client, with a sentence for the log. */
export const NO_PUB_SUB = 'no pub/sub';

/** The pause doubles after each try that fails. A refusal gets the longest at once. */
const RETRY_MS = { first: 100, longest: 3_600_000 } as const;
/** A subscriber sends nothing, so only TCP's own probes find a dead line. They are no commands. */
const KEEP_ALIVE_MS = 1000;

/** A message, and where to publish it. */
export type Publication = readonly [channel: string, text: string];

/** Carries hints between processes, on a second connection that lasts as long as the first. */
export class PubSub implements Channel {
  readonly peers: Peers;
  private readonly channel: string;
  private state: 'unused' | 'started' | 'stopped' = 'unused';
  private isForbidden = false;
  private retryMs: number = RETRY_MS.first;
  /** Ends the connection, or the wait for the next one. */
  private end = (): void => {};

  constructor(
    private readonly link: Link,
    namespace: string,
    hints: Hints,
  ) {
    const { redis } = link;
    // All the databases of a server share its channels.
    this.channel = `${namespace}:hints:${'nodes' in redis ? 0 : (redis.options.db ?? 0)}`;
    this.peers = new Peers(this, hints, systemTime);
  }

  start(): void {
    if (this.state !== 'unused') return;
    this.state = 'started';
    this.open();
  }

  stop(): void {
    this.state = 'stopped';
    this.end();
  }

  publicationFor(bucket: number, change: Change): Publication | undefined {
    const text = this.isForbidden ? undefined : this.peers.messageFor(bucket, change);
    return text === undefined ? undefined : [this.channel, text];
  }

  /** Never rejects, since an import also leaves its mark in the store. */
  async tellOfImport(): Promise<void> {
    await this.link.redis.publish(this.channel, this.peers.messageForImport).catch(() => {});
  }

  send(text: string): void {
    const { end } = this;
    this.link.redis.publish(this.channel, text).catch((error: unknown) => {
      if (this.end === end) this.reopen(error);
    });
  }

  reopen(cause?: unknown): void {
    if (this.peers.areHeard) this.retryMs = RETRY_MS.first;
    if (isRefusal(cause)) this.noteRefusal(cause);
    this.end();
    this.openAfter(this.retryMs);
    this.retryMs = Math.min(2 * this.retryMs, RETRY_MS.longest);
  }

  private openAfter(ms: number): void {
    this.end = systemTime.after(ms, () => this.open());
  }

  private open(): void {
    // Every process reads bucket 0 now and then, and so notices when this server freezes.
    const primary = this.link.primaryOf(0);
    if (primary?.status === 'ready') this.subscribeBeside(primary);
    else this.openAfter(RETRY_MS.first);
  }

  /** ioredis could reconnect by itself, but on a Cluster it would not say that it had. */
  private subscribeBeside(primary: Redis): void {
    const subscriber = primary.duplicate({
      lazyConnect: true,
      retryStrategy: null,
      sentinelRetryStrategy: () => null,
      failoverDetector: false,
      enableReadyCheck: false,
      keepAlive: KEEP_ALIVE_MS,
    });
    let isOpen = true;
    const onLost = (cause?: unknown): void => {
      if (isOpen) this.reopen(cause);
    };
    this.end = (): void => {
      isOpen = false;
      primary.off('close', onLost);
      subscriber.disconnect();
      this.peers.onClose();
    };
    primary.once('close', onLost);
    // The first connection reports whatever is wrong with the server.
    subscriber.on('error', () => {}).once('close', onLost);
    subscriber.on('message', (_: string, text: string) => isOpen && this.peers.onMessage(text));
    const subscribe = async (): Promise<void> => {
      await subscriber.connect();
      await subscriber.subscribe(this.channel);
      if (!isOpen) return;
      this.isForbidden = false;
      this.peers.onOpen();
    };
    subscribe().catch(onLost);
  }

  private noteRefusal(refusal: unknown): void {
    if (this.retryMs < RETRY_MS.longest) {
      this.link.redis.emit(
        NO_PUB_SUB,
        `Redis refuses pub/sub (${messageOf(refusal)}). Fours works without it, but sends more ` +
          `commands. To allow it, give REDIS_URL's user "&${this.channel} +subscribe +publish".`,
      );
    }
    this.isForbidden = true;
    this.retryMs = RETRY_MS.longest;
  }
}
