import { createHash } from 'node:crypto';
import { compareKeys } from 'lmdb';
import type { Placing } from '../store.ts';
import { putOrRemove, type ScoreKey, type SpanKey, type Tables } from './tables.ts';

/** Each level keeps about one in sixteen of the level below, which is ample for millions. */
const TOP_LEVEL = 4;

type Item = readonly [score: number, member: string];

/** With a score, it stands for the last of those who have that score. */
const AFTER_ALL_MEMBERS = '\u{10ffff}';

const FIRST: Item = [-Infinity, ''];
const LAST: Item = [Infinity, ''];

/** A member reaches one level for each zero that its hash starts with. */
function heightOf(member: string): number {
  return createHash('md5')
    .update(member)
    .digest('hex')
    .search(/[^0]|$/);
}

/**
 * Builds the rankings from `start` on, until it has done about `enough` members.
 * Returns where to go on, or undefined at the end.
 */
export function buildRankings(
  tables: Tables,
  enough: number,
  start?: ScoreKey,
): ScoreKey | undefined {
  let current: { bucket: number; name: string; items: Item[] } | undefined;
  let done = 0;
  const build = (): void =>
    current && new EmbeddedRanking(tables, current.bucket, current.name).build(current.items);
  for (const { key, value } of tables.scores.getRange({ start })) {
    const [bucket, name, member] = key;
    if (current?.bucket !== bucket || current.name !== name) {
      build();
      if (done >= enough) return key;
      current = { bucket, name, items: [] };
    }
    current.items.push([value, member]);
    done++;
  }
  build();
  return undefined;
}

/**
 * LMDB can only count by walking, so a ranking is a skip list: level 0 has every member in rising
 * order. An entry's span is the number of members from it up to the next entry on its level.
 */
export class EmbeddedRanking {
  constructor(
    private readonly tables: Tables,
    private readonly bucket: number,
    private readonly name: string,
  ) {}

  set(member: string, score: number | undefined): void {
    const { scores } = this.tables;
    const old = scores.get([this.bucket, this.name, member]);
    if (old === score) return;
    if (old !== undefined) this.remove([old, member]);
    if (score !== undefined) this.insert([score, member]);
    putOrRemove(scores, [this.bucket, this.name, member], score);
  }

  /** Makes the list of a ranking that has only its scores, many times faster than `set` would. */
  build(items: Item[]): void {
    items.sort((a, b) => a[0] - b[0] || compareKeys(a[1], b[1]));
    const heights = items.map(([, member]) => heightOf(member));
    for (let level = 0; level <= TOP_LEVEL; level++) {
      let [entry, from] = [FIRST, 0];
      for (const [at, item] of items.entries()) {
        if ((heights[at] ?? 0) < level) continue;
        if (at > from) this.write(level, entry, at - from);
        [entry, from] = [item, at];
      }
      this.write(level, entry, items.length - from);
    }
  }

  page(offset: number, limit: number): string[] {
    let skip = this.count(TOP_LEVEL, FIRST, LAST) - 1 - offset;
    if (skip < 0) return [];
    let item = FIRST;
    for (let level = TOP_LEVEL; level >= 0; level--) {
      for (const { key, value } of this.range(level, item, LAST)) {
        item = [key[3], key[4]];
        if (skip < value) break;
        skip -= value;
      }
    }
    const range = { start: this.key(0, item), end: this.key(0, FIRST), reverse: true, limit };
    return Array.from(this.tables.spans.getKeys(range), (key) => key[4]);
  }

  placeOf(member: string): Placing {
    const size = this.count(TOP_LEVEL, FIRST, LAST);
    const score = this.tables.scores.get([this.bucket, this.name, member]);
    if (score === undefined) return { size };
    let [below, from] = [0, FIRST];
    for (let level = TOP_LEVEL; level >= 0; level--) {
      const { item } = this.atOrBefore(level, [score, AFTER_ALL_MEMBERS]);
      below += this.count(level, from, item);
      from = item;
    }
    return { size, place: size - below };
  }

  private insert(item: Item): void {
    this.write(0, item, 1);
    const height = heightOf(item[1]);
    for (let level = 1; level <= TOP_LEVEL; level++) {
      const before = this.atOrBefore(level, item);
      const isOnLevel = level <= height;
      const kept = isOnLevel ? this.count(level - 1, before.item, item) : before.span + 1;
      this.write(level, before.item, kept);
      if (isOnLevel) this.write(level, item, before.span + 1 - kept);
    }
  }

  private remove(item: Item): void {
    this.write(0, item, 0);
    for (let level = 1; level <= TOP_LEVEL; level++) {
      const own = this.tables.spans.get(this.key(level, item)) ?? 0;
      if (own > 0) this.write(level, item, 0);
      const before = this.atOrBefore(level, item);
      this.write(level, before.item, before.span + own - 1);
    }
  }

  private atOrBefore(level: number, item: Item): { item: Item; span: number } {
    const range = { start: this.key(level, item), end: this.key(level, FIRST), reverse: true };
    for (const { key, value } of this.tables.spans.getRange({ ...range, limit: 1 })) {
      return { item: [key[3], key[4]], span: value };
    }
    return { item: FIRST, span: this.tables.spans.get(this.key(level, FIRST)) ?? 0 };
  }

  private count(level: number, from: Item, upTo: Item): number {
    let total = 0;
    for (const { value } of this.range(level, from, upTo)) total += value;
    return total;
  }

  private range(level: number, from: Item, upTo: Item): Iterable<{ key: SpanKey; value: number }> {
    return this.tables.spans.getRange({ start: this.key(level, from), end: this.key(level, upTo) });
  }

  private write(level: number, item: Item, span: number): void {
    if (span > 0) this.tables.spans.putSync(this.key(level, item), span);
    else this.tables.spans.removeSync(this.key(level, item));
  }

  private key(level: number, item: Item): SpanKey {
    return [this.bucket, this.name, level, ...item];
  }
}
