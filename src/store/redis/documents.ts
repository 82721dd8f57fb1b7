import { Pace } from '../pace.ts';
import type { StoredDocument } from '../store.ts';
import type { Keys } from './keys.ts';
import { answerOf, KEY_BYTES, type Link } from './link.ts';

/** Reads some Redis keys of one bucket. */
type ReadTexts = (bucket: number, redisKeys: string[]) => Promise<(string | null)[]>;

/** Reads many documents in steps that the line can carry. */
export class DocumentReader {
  /** Apart, because a scan that matches few keys says little of the line's speed. */
  private readonly paces = { keys: new Pace(), texts: new Pace() };

  constructor(
    private readonly link: Link,
    private readonly keys: Keys,
    private readonly readTexts: ReadTexts = (_, redisKeys) => link.redis.mget(redisKeys),
  ) {}

  async *all(isWanted = (_redisKey: string): boolean => true): AsyncIterable<StoredDocument> {
    for await (const page of this.link.scan(this.keys.documentsPattern, this.paces.keys)) {
      yield* this.some(page.filter(isWanted));
    }
  }

  async *some(redisKeys: readonly string[]): AsyncIterable<StoredDocument> {
    const { link } = this;
    const pace = this.paces.texts;
    const waiting = [...redisKeys];
    while (waiting.length > 0) {
      const page = waiting.splice(0, Math.ceil(pace.bytes / KEY_BYTES));
      link.batchCommands();
      const sizes = await answerOf(Promise.all(page.map((key) => link.redis.strlen(key))));
      let [from, bytes] = [0, 0];
      for (const [at, size] of sizes.entries()) {
        bytes += size + KEY_BYTES;
        if (bytes < pace.bytes && at < page.length - 1) continue;
        const step = page.slice(from, at + 1);
        yield* await pace.step(bytes, () => this.read(step));
        [from, bytes] = [at + 1, 0];
      }
    }
  }

  private async read(redisKeys: readonly string[]): Promise<StoredDocument[]> {
    const byBucket = new Map<number, string[]>();
    for (const { bucket, key } of redisKeys.flatMap((name) => this.keys.parse(name) ?? [])) {
      const inBucket = byBucket.get(bucket) ?? [];
      byBucket.set(bucket, inBucket);
      inBucket.push(key);
    }
    this.link.batchCommands();
    const reads = [...byBucket].map(async ([bucket, inBucket]) => {
      const names = inBucket.map((key) => this.keys.document(bucket, key));
      const texts = await this.readTexts(bucket, names);
      return inBucket.flatMap((key, at) => {
        const text = texts[at];
        return typeof text === 'string' ? { bucket, key, text } : [];
      });
    });
    return (await answerOf(Promise.all(reads))).flat();
  }
}
