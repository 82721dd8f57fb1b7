// An import writes a new generation of keys beside the one in use, and one SET then switches to it.
// That is one step even on a Cluster, where no command spans two buckets.

import { randomUUID } from 'node:crypto';
import { Pace } from '../pace.ts';
import { ABANDONED_MS, EVERY_BUCKET, type Fill, OVERTAKEN, StoreError } from '../store.ts';
import { commitChange } from './commit.ts';
import type { Keys } from './keys.ts';
import { answerOf, type Link, Script } from './link.ts';

const HEARTBEAT_MS = 60_000;

/*
 * KEYS: `importing`, `imports` and `generation`. ARGV: a heartbeat, and the one that it must follow,
 * if any. Returns the new generation and the one in use. A full Redis admits a DEL.
 */
const BEGIN = new Script(`
if ARGV[2] and redis.call('GET', KEYS[1]) ~= ARGV[2] then return {} end
redis.call('DEL', KEYS[1])
redis.call('SET', KEYS[1], ARGV[1])
return {redis.call('INCR', KEYS[2]), tonumber(redis.call('GET', KEYS[3]) or '0')}`);

/** If the first key holds the first argument, sets the second to the second. Empty is absent. */
const SET_IF = new Script(`
if (redis.call('GET', KEYS[1]) or '') ~= ARGV[1] then return 0 end
redis.call('DEL', KEYS[2])
if ARGV[2] ~= '' then redis.call('SET', KEYS[2], ARGV[2]) end
return 1`);

/** Knows which generation is in use, makes new ones, and removes old ones. */
export class Generations {
  /** Undefined until Redis has been asked. */
  inUse: Keys | undefined;
  private heartbeat: { text: string; since: number } | undefined;

  constructor(
    private readonly link: Link,
    private readonly keys: Keys,
  ) {}

  async find(): Promise<Keys> {
    const generation = await answerOf(this.link.redis.get(this.keys.note(0, 'generation')));
    this.inUse = this.keys.inGeneration(Number(generation));
    return this.inUse;
  }

  /** Finds the generation, and mends this bucket's note if an import ended before it got there. */
  async settle(bucket: number): Promise<void> {
    const note = this.keys.note(bucket, 'generation');
    const noted = await answerOf(this.link.redis.get(note));
    const { generation } = await this.find();
    if (bucket === 0 || Number(noted) === generation) return;
    await this.link.write(bucket, SET_IF, [note, note], [noted ?? '', `${generation}`]);
  }

  async replace(fill: Fill): Promise<void> {
    const endPatience = this.link.bePatient();
    try {
      const generation = await this.begin();
      if (generation === undefined) throw new StoreError(OVERTAKEN);
      await this.fillDraft(generation, fill);
      if (!(await this.setIfLatest(generation, 'generation', `${generation}`))) {
        await this.end(generation, (other) => other === generation);
        throw new StoreError(OVERTAKEN);
      }
      // The import has happened. Whatever is left undone from here on, a bot will do.
      await Promise.allSettled(EVERY_BUCKET.map((bucket) => this.settle(bucket)));
      await this.end(generation, (other) => other < generation);
    } finally {
      endPatience();
    }
  }

  /** Takes the note `importing` whenever it is read, and clears up after an import that has died. */
  watch(text: string | null | undefined): void {
    if (text !== this.heartbeat?.text) {
      this.heartbeat = text ? { text, since: Date.now() } : undefined;
    }
    if (!this.heartbeat || Date.now() - this.heartbeat.since < ABANDONED_MS) return;
    this.heartbeat.since = Date.now();
    // If this fails, the note stays and it is tried again.
    this.begin(this.heartbeat.text)
      .then(
        (generation) => generation !== undefined && this.setIfLatest(generation, 'importing', ''),
      )
      .catch(() => {});
  }

  /** Numbers a new generation, which stops every earlier import, and removes what those left. */
  private async begin(...lastHeartbeat: string[]): Promise<number | undefined> {
    const notes = (['importing', 'imports', 'generation'] as const).map((name) =>
      this.keys.note(0, name),
    );
    const reply = await this.link.write(0, BEGIN, notes, [randomUUID(), ...lastHeartbeat]);
    const [generation, inUse] = reply as number[];
    if (generation) await this.remove((other) => other < generation && other !== inUse);
    return generation;
  }

  private async fillDraft(generation: number, fill: Fill): Promise<void> {
    const { link } = this;
    const keys = this.keys.inGeneration(generation);
    const counterOf = (bucket: number): string => keys.document(bucket, '#commits');
    const commits = EVERY_BUCKET.map(() => 0);
    const beat = (): void =>
      void this.setIfLatest(generation, 'importing', randomUUID()).catch(() => {});
    const beating = setInterval(beat, HEARTBEAT_MS).unref();
    try {
      await fill({
        async read(bucket, wanted) {
          if (wanted.length === 0) return [];
          const names = wanted.map((key) => keys.document(bucket, key));
          return (await answerOf(link.redis.mget(names))).map((text) => text ?? undefined);
        },
        async commit(bucket, change) {
          const counter = counterOf(bucket);
          const outcome = await commitChange(link, keys, bucket, change, { counter });
          if (outcome === 'done') commits[bucket] = (commits[bucket] ?? 0) + 1;
          return outcome === 'done';
        },
      });
      // A restart or a failover between two steps can lose writes that Redis had accepted.
      const counts = EVERY_BUCKET.map((bucket) => link.redis.get(counterOf(bucket)));
      const kept = await answerOf(Promise.all(counts));
      if (kept.some((count, bucket) => Number(count) !== commits[bucket])) {
        throw new StoreError('Redis lost a part of the import, or another import began.');
      }
    } catch (error) {
      await this.end(generation, (other) => other === generation);
      throw error;
    } finally {
      clearInterval(beating);
    }
  }

  /** Never rejects: if it fails, the note `importing` stays for `watch` to find. */
  private async end(generation: number, isUnused: (other: number) => boolean): Promise<void> {
    await this.remove(isUnused)
      .then(() => this.setIfLatest(generation, 'importing', ''))
      .catch(() => {});
  }

  private async setIfLatest(
    generation: number,
    name: 'generation' | 'importing',
    text: string,
  ): Promise<boolean> {
    const notes = [this.keys.note(0, 'imports'), this.keys.note(0, name)];
    return (await this.link.write(0, SET_IF, notes, [`${generation}`, text])) === 1;
  }

  private async remove(isUnused: (generation: number) => boolean): Promise<void> {
    const { link, keys } = this;
    for await (const page of link.scan(keys.namespacePattern, new Pace())) {
      const byBucket = EVERY_BUCKET.map((): string[] => []);
      for (const redisKey of page) {
        const place = keys.parse(redisKey);
        if (place && isUnused(place.generation)) byBucket[place.bucket]?.push(redisKey);
      }
      const removals = byBucket.flatMap((some) => (some.length > 0 ? link.redis.unlink(some) : []));
      await answerOf(Promise.all(removals));
    }
  }
}
