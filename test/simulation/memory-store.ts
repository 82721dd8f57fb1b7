import { Hints, hintOf } from '../../src/store/hints.ts';
import {
  BUCKETS,
  type Change,
  EVERY_BUCKET,
  type Fill,
  type Store,
} from '../../src/store/store.ts';

function set<Value>(map: Map<string, Value>, key: string, value: Value | undefined) {
  if (value === undefined) map.delete(key);
  else map.set(key, value);
}

/** A real store cannot run on a fake clock. This one passes the same contract. */
export class MemoryStore implements Store {
  readonly buckets = Array.from({ length: BUCKETS }, () => ({
    documents: new Map<string, string>(),
    rankings: new Map<string, Map<string, number>>(),
  }));
  private readonly wakes = new Map<string, { bucket: number; key: string; at: number }>();
  private readonly hints = new Hints();
  readonly watch = this.hints.watch;
  hearsOthers = false;
  onCommit: (bucket: number, change: Change) => void = () => {};

  bucket(index: number) {
    return this.buckets[index] as (typeof this.buckets)[number];
  }

  async read(bucket: number, keys: readonly string[]) {
    return keys.map((key) => this.bucket(bucket).documents.get(key));
  }

  async commit(bucket: number, change: Change) {
    const { documents, rankings } = this.bucket(bucket);
    if ([...change.expect].some(([key, text]) => documents.get(key) !== text)) return false;
    for (const [key, text] of change.documents) set(documents, key, text);
    for (const [key, at] of change.wakes) {
      set(this.wakes, `${bucket}:${key}`, at === undefined ? at : { bucket, key, at });
    }
    for (const { ranking, member, score } of change.ranks) {
      const scores = rankings.get(ranking) ?? new Map();
      rankings.set(ranking, scores);
      set(scores, member, score);
      if (scores.size === 0) rankings.delete(ranking);
    }
    this.onCommit(bucket, change);
    this.hints.tell({ ...hintOf(bucket, change), wakes: change.wakes });
    return true;
  }

  async ranked(bucket: number, ranking: string, offset: number, limit: number) {
    return [...(this.bucket(bucket).rankings.get(ranking) ?? [])]
      .sort(([a, first], [b, second]) => second - first || (a < b ? 1 : -1))
      .slice(offset, offset + limit)
      .map(([member]) => member);
  }

  async placeOf(bucket: number, ranking: string, member: string) {
    const scores = this.bucket(bucket).rankings.get(ranking) ?? new Map<string, number>();
    const own = scores.get(member);
    const above = [...scores.values()].filter((score) => score > (own ?? 0));
    return { size: scores.size, place: own === undefined ? undefined : above.length + 1 };
  }

  async *documents({ isSnapshot = false } = {}) {
    const buckets = isSnapshot ? structuredClone(this.buckets) : this.buckets;
    for (const [bucket, { documents }] of buckets.entries()) {
      for (const [key, text] of documents) yield { bucket, key, text };
    }
  }

  async replace(fill: Fill, lastCheck?: () => Promise<void>) {
    const { buckets, wakes } = new MemoryStore();
    // The draft inherits from this store, so that a test's spies see it too.
    await fill(Object.assign(Object.create(this), { buckets, wakes }));
    await lastCheck?.();
    Object.assign(this, { buckets, wakes });
  }

  async due(now: number, limit: number, buckets = EVERY_BUCKET) {
    const due = [];
    for (const wake of this.wakes.values()) {
      if (wake.at <= now && buckets.includes(wake.bucket)) due.push(wake);
    }
    return due.sort((a, b) => a.at - b.at).slice(0, limit);
  }

  async nextWakes(buckets: readonly number[]) {
    const firsts = new Map<number, number>();
    for (const { bucket, at } of this.wakes.values()) {
      firsts.set(bucket, Math.min(at, firsts.get(bucket) ?? at));
    }
    return buckets.map((bucket) => firsts.get(bucket));
  }

  async close() {}
}
