import { createHash } from 'node:crypto';
import { type Cluster, Command, type Redis } from 'ioredis';
import { messageOf } from '../../base/message-of.ts';
import type { Pace } from '../pace.ts';
import { EVERY_BUCKET, StoreError } from '../store.ts';
import { REPLICA_WARNING, Replicas } from './replicas.ts';

const PATIENT_MS = 30_000;
/** About what one key adds to a command or a reply. */
export const KEY_BYTES = 100;

const SLOTS = EVERY_BUCKET.map((bucket) => new Command('get', [`{${bucket}}`]).getSlot() ?? 0);

export class Script {
  readonly sha: string;

  constructor(readonly lua: string) {
    this.sha = createHash('sha1').update(lua).digest('hex');
  }
}

/** Sends commands to one server, a Sentinel's primary or a Cluster alike. */
export class Link {
  /** By socket, since `WAIT` speaks only for the writes of its own connection. */
  private readonly replicas = new WeakMap<object, Replicas>();

  constructor(readonly redis: Redis | Cluster) {}

  /** Runs a script in a bucket, and resolves once the replicas have what it wrote. */
  write(bucket: number, script: Script, keys: string[], args: string[]): Promise<unknown> {
    const { redis } = this;
    const rest = [...keys, ...args];
    // ioredis's own scripts would be sent again behind our back, and so after their `WAIT`.
    const written = this.replicated(bucket, () => redis.evalsha(script.sha, keys.length, rest));
    return answerOf(
      written.catch((error: unknown) => {
        if (!messageOf(error).includes('NOSCRIPT')) throw error;
        return this.replicated(bucket, () => redis.eval(script.lua, keys.length, rest));
      }),
    );
  }

  /** Every key that matches throughout, in pages. A key may come twice. */
  async *scan(pattern: string, pace: Pace): AsyncIterable<string[]> {
    const socketsNow = (): unknown[] => EVERY_BUCKET.map((at) => this.primaryOf(at)?.stream);
    const sockets = socketsNow();
    for (const primary of new Set(EVERY_BUCKET.map((bucket) => this.primaryOf(bucket)))) {
      if (!primary) throw new StoreError('Redis: not connected');
      let cursor = '0';
      do {
        const count = Math.ceil(pace.bytes / KEY_BYTES);
        const [next, keys] = await pace.step(pace.bytes, () =>
          answerOf(primary.scan(cursor, 'MATCH', pattern, 'COUNT', count)),
        );
        // A cursor means nothing to another server, which would skip keys without a word.
        if (socketsNow().some((socket, bucket) => socket !== sockets[bucket]))
          throw new StoreError('Redis: the connection was lost');
        cursor = next;
        yield keys;
      } while (cursor !== '0');
    }
  }

  /**
   * Sends all the commands of this turn of the event loop in one system call, which halves the
   * CPU time of a sweep over all buckets. ioredis's own auto-pipelining would hold a command,
   * and the start of its timeout, behind the batch before.
   */
  batchCommands(): void {
    const socket = 'stream' in this.redis ? this.redis.stream : undefined;
    if (!socket || socket.writableCorked) return;
    socket.cork();
    setImmediate(() => socket.uncork());
  }

  /** A click cannot wait out a hiccup of the line, but a backup can. Returns the undoing. */
  bePatient(): () => void {
    const nodes = 'nodes' in this.redis ? this.redis.nodes() : [this.redis];
    const undoings = nodes.map(({ options }) => {
      const { commandTimeout, socketTimeout } = options;
      Object.assign(options, { commandTimeout: PATIENT_MS, socketTimeout: PATIENT_MS });
      return () => Object.assign(options, { commandTimeout, socketTimeout });
    });
    return () => {
      for (const undo of undoings) undo();
    };
  }

  primaryOf(bucket: number): Redis | undefined {
    const { redis } = this;
    if (!('nodes' in redis)) return redis;
    const address = redis.slots[SLOTS[bucket] ?? 0]?.[0];
    return redis.nodes().find(({ options }) => `${options.host}:${options.port}` === address);
  }

  private async replicated(bucket: number, send: () => Promise<unknown>): Promise<unknown> {
    this.batchCommands();
    const replicas = this.replicasOf(bucket);
    const written = send();
    const [reply] = await Promise.all([written, replicas?.catchUp(written)]);
    // A Cluster may have sent the write on to another primary.
    const current = this.replicasOf(bucket);
    if (current !== replicas) await current?.catchUp(written);
    return reply;
  }

  private replicasOf(bucket: number): Replicas | undefined {
    const primary = this.primaryOf(bucket);
    if (primary?.status !== 'ready') return undefined;
    let replicas = this.replicas.get(primary.stream);
    if (!replicas) {
      const canFailOver = primary !== this.redis || Boolean(primary.options.sentinels);
      replicas = new Replicas(primary, canFailOver, (text) =>
        this.redis.emit(REPLICA_WARNING, text),
      );
      this.replicas.set(primary.stream, replicas);
    }
    return replicas;
  }
}

/** Only the message is kept: an ioredis error also holds its command, and that can hold a token. */
export async function answerOf<T>(command: Promise<T>): Promise<T> {
  try {
    return await command;
  } catch (error) {
    const reason = messageOf(error);
    throw new StoreError(
      `Redis: ${reason.includes('enableOfflineQueue') ? 'not connected' : reason}`,
    );
  }
}
