import type { Cluster, Redis } from 'ioredis';
import { Hints } from '../hints.ts';
import {
  type Change,
  type Due,
  EVERY_BUCKET,
  type Fill,
  type Hint,
  type Placing,
  type Store,
  type StoredDocument,
  StoreError,
} from '../store.ts';
import { commitChange } from './commit.ts';
import { DocumentReader } from './documents.ts';
import { Generations } from './generations.ts';
import { Keys } from './keys.ts';
import { answerOf, Link } from './link.ts';
import { PubSub } from './pub-sub.ts';
import { snapshot } from './snapshot.ts';

/** An answer from a generation that is no longer in use. */
const MOVED = Symbol('moved');
const MOST_MOVES = 3;

export class RedisStore implements Store {
  private readonly hints = new Hints();
  private readonly link: Link;
  private readonly generations: Generations;
  private readonly pubSub: PubSub;

  constructor(
    private readonly redis: Redis | Cluster,
    namespace: string,
  ) {
    this.link = new Link(redis);
    this.generations = new Generations(this.link, new Keys(namespace));
    this.pubSub = new PubSub(this.link, namespace, this.hints);
  }

  get hearsOthers(): boolean {
    return this.pubSub.peers.areHeard;
  }

  watch(onHint: (hint: Hint) => void, onGap?: () => void): () => void {
    this.pubSub.start();
    return this.hints.watch(onHint, onGap);
  }

  async read(bucket: number, wanted: readonly string[]): Promise<(string | undefined)[]> {
    if (wanted.length === 0) return [];
    return this.inCurrent(bucket, async (keys) => {
      // The notes ride along, so they cost no command. Every bot reads bucket 0 now and then.
      const notes = [keys.note(bucket, 'generation')];
      if (bucket === 0) notes.push(keys.note(0, 'importing'));
      const names = [...wanted.map((key) => keys.document(bucket, key)), ...notes];
      const texts = await answerOf(this.redis.mget(names));
      const [generation, importing] = texts.splice(wanted.length);
      if (bucket === 0) this.generations.watch(importing);
      return Number(generation) === keys.generation
        ? texts.map((text) => text ?? undefined)
        : MOVED;
    });
  }

  commit(bucket: number, change: Change): Promise<boolean> {
    const commit = this.inCurrent(bucket, async (keys) => {
      const publication = this.pubSub.publicationFor(bucket, change);
      const outcome = await commitChange(this.link, keys, bucket, change, { publication });
      return outcome === 'moved' ? MOVED : outcome === 'done';
    });
    return this.hints.tellAfter(bucket, change, commit);
  }

  async ranked(bucket: number, ranking: string, offset: number, limit: number): Promise<string[]> {
    const keys = this.generations.inUse ?? (await this.generations.find());
    this.link.batchCommands();
    return answerOf(
      this.redis.zrevrange(keys.ranking(bucket, ranking), offset, offset + limit - 1),
    );
  }

  placeOf(bucket: number, ranking: string, member: string): Promise<Placing> {
    return this.inCurrent(bucket, async (keys) => {
      const { redis } = this;
      const [key, note] = [keys.ranking(bucket, ranking), keys.note(bucket, 'generation')];
      const [size, score, generation] = await answerOf(
        Promise.all([redis.zcard(key), redis.zscore(key, member), redis.get(note)]),
      );
      if (Number(generation) !== keys.generation) return MOVED;
      if (score === null) return { size };
      return { size, place: 1 + (await answerOf(redis.zcount(key, `(${score}`, '+inf'))) };
    });
  }

  async due(now: number, limit: number, buckets = EVERY_BUCKET): Promise<Due[]> {
    const keys = this.generations.inUse ?? (await this.generations.find());
    const ask = (most: number): Promise<Due[][]> => {
      this.link.batchCommands();
      return answerOf(Promise.all(buckets.map((bucket) => this.dueIn(keys, bucket, now, most))));
    };
    // After a long stop every bucket has many wakes due, and `limit` from each would be slow to read.
    const share = Math.ceil((2 * limit) / buckets.length);
    const shares = await ask(share);
    const isShort = shares.flat().length < limit && shares.some(({ length }) => length === share);
    const due = (isShort ? await ask(limit) : shares).flat();
    return due.sort((a, b) => a.at - b.at).slice(0, limit);
  }

  async nextWakes(buckets: readonly number[]): Promise<(number | undefined)[]> {
    const keys = this.generations.inUse ?? (await this.generations.find());
    this.link.batchCommands();
    const firsts = buckets.map((bucket) => this.dueIn(keys, bucket, '+inf', 1));
    return (await answerOf(Promise.all(firsts))).map(([first]) => first?.at);
  }

  async *documents({ isSnapshot = false } = {}): AsyncIterable<StoredDocument> {
    const keys = await this.generations.find();
    yield* isSnapshot ? snapshot(this.link, keys) : new DocumentReader(this.link, keys).all();
  }

  async replace(fill: Fill, lastCheck?: () => Promise<void>): Promise<void> {
    await this.generations.replace(async (draft) => {
      await fill(draft);
      await lastCheck?.();
    });
    this.hints.tellOfGap();
    await this.pubSub.tellOfImport();
  }

  async close(): Promise<void> {
    this.pubSub.stop();
    this.redis.disconnect();
  }

  /** Asks again if an import has replaced the data since this process last looked. */
  private async inCurrent<T>(
    bucket: number,
    ask: (keys: Keys) => Promise<T | typeof MOVED>,
  ): Promise<T> {
    for (let moves = 0; moves < MOST_MOVES; moves++) {
      const keys = this.generations.inUse ?? (await this.generations.find());
      this.link.batchCommands();
      const answer = await ask(keys);
      if (answer !== MOVED) return answer;
      await this.generations.settle(bucket);
    }
    throw new StoreError('Redis: imports keep replacing the data');
  }

  private async dueIn(
    keys: Keys,
    bucket: number,
    by: number | '+inf',
    limit: number,
  ): Promise<Due[]> {
    const set = keys.due(bucket);
    const flat = await this.redis.zrangebyscore(set, '-inf', by, 'WITHSCORES', 'LIMIT', 0, limit);
    return flat.flatMap((key, index) =>
      index % 2 === 0 ? [{ bucket, key, at: Number(flat[index + 1]) }] : [],
    );
  }
}
