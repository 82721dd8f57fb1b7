import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import type { Change, Draft, Rank, Store } from '../../src/store/store.ts';
import { transact } from '../../src/store/transaction.ts';
import type { Defer } from '../support/scratch.ts';
import { seeded } from '../support/seeded.ts';

interface Parts {
  expect?: Record<string, string | undefined>;
  documents?: Record<string, string | undefined>;
  wakes?: Record<string, number | undefined>;
  ranks?: Rank[];
}

export function change(parts: Parts): Change {
  return {
    expect: new Map(Object.entries(parts.expect ?? {})),
    documents: new Map(Object.entries(parts.documents ?? {})),
    wakes: new Map(Object.entries(parts.wakes ?? {})),
    ranks: parts.ranks ?? [],
  };
}

const ranks = (scores: Record<string, number | undefined>, ranking = 'best') =>
  Object.entries(scores).map(([member, score]) => ({ ranking, member, score }));

/** Each document as `bucket key text`, sorted. */
export async function contentsOf(store: Store, options?: { isSnapshot: boolean }) {
  const found = [];
  for await (const { bucket, key, text } of store.documents(options))
    found.push(`${bucket} ${key} ${text}`);
  return found.sort();
}

/** A document, a wake and a ranking under one name, in the first bucket and the last. */
export async function fillWith(target: Draft, name: string) {
  const parts = { documents: { [name]: '1' }, wakes: { [name]: 1 }, ranks: ranks({ [name]: 1 }) };
  for (const bucket of [0, 63]) await target.commit(bucket, change(parts));
}

export async function expectOnly(store: Store, name: string) {
  expect(await store.read(63, [name])).toEqual(['1']);
  expect(await contentsOf(store)).toEqual([`0 ${name} 1`, `63 ${name} 1`]);
  expect((await store.due(9, 9)).map(({ key }) => key)).toEqual([name, name]);
  expect(await store.ranked(63, 'best', 0, 9)).toEqual([name]);
}

/** What every store must do. `create` makes an empty one. */
export function storeContract(create: (defer: Defer) => Promise<Store>) {
  const open = () => create(onTestFinished);

  test('reads back exactly what was written, in its own bucket only', async () => {
    const store = await open();
    const text = '{"name":"Zoë 🎲 \\" {3} \n"}';
    await store.commit(1, change({ documents: { a: text, b: '' } }));
    expect(await store.read(1, ['b', 'missing', 'a'])).toEqual(['', undefined, text]);
    expect(await store.read(2, ['a'])).toEqual([undefined]);
    expect(await store.read(1, [])).toEqual([]);
  });

  test('commits when every expectation holds', async () => {
    const store = await open();
    await store.commit(0, change({ documents: { a: '1' } }));
    const swap = change({ expect: { a: '1', b: undefined }, documents: { a: undefined, b: '2' } });
    expect(await store.commit(0, swap)).toBe(true);
    expect(await store.read(0, ['a', 'b'])).toEqual([undefined, '2']);
  });

  test.each([{ a: 'other' }, { a: undefined }, { a: '1', missing: '1' }])(
    'writes nothing when it expected %o',
    async (expected) => {
      const store = await open();
      await store.commit(0, change({ documents: { a: '1' } }));
      const writes = { documents: { a: '2', b: '2' }, wakes: { a: 1 }, ranks: ranks({ x: 1 }) };
      expect(await store.commit(0, change({ expect: expected, ...writes }))).toBe(false);
      expect(await store.read(0, ['a', 'b'])).toEqual(['1', undefined]);
      expect(await store.due(10, 10)).toEqual([]);
      expect(await store.ranked(0, 'best', 0, 10)).toEqual([]);
    },
  );

  test('racing transactions each count once', async () => {
    const store = await open();
    const counter = { prefix: 'count', format: 1, schema: z.object({ total: z.number() }) };
    const add = () =>
      transact(store, 5, async (transaction) => {
        const total = ((await transaction.get(counter, 'count'))?.total ?? 0) + 1;
        transaction.put(counter, 'count', { total });
        return total;
      });
    const totals = await Promise.all(Array.from({ length: 10 }, add));
    expect(totals.sort((a, b) => a - b)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
  });

  test('ranks highest first, and follows changes and removals', async () => {
    const store = await open();
    const first = { a: 5, b: -2.5, c: 5, d: 0, e: 9, f: -7 };
    await store.commit(0, change({ ranks: [...ranks(first), ...ranks({ z: 1 }, 'best2')] }));
    expect(await store.ranked(0, 'best', 0, 10)).toEqual(['e', 'c', 'a', 'd', 'b', 'f']);
    await store.commit(0, change({ ranks: ranks({ e: undefined, b: 6e12 }) }));
    expect(await store.ranked(0, 'best', 0, 2)).toEqual(['b', 'c']);
    expect(await store.ranked(0, 'best', 2, 2)).toEqual(['a', 'd']);
    expect(await store.ranked(0, 'best', 9, 2)).toEqual([]);
  });

  test('places and pages agree with a sorted list, through thousands of changes', async () => {
    const store = await open();
    const random = seeded(7);
    const below = (limit: number) => Math.floor(random() * limit);
    const scores = new Map<string, number | undefined>();
    for (let round = 0; round < 12; round++) {
      const changes = Array.from(
        { length: 500 },
        () => [`m${below(3000)}`, below(4) ? below(40) - 20 : undefined] as const,
      );
      for (const [member, score] of changes) scores.set(member, score);
      await store.commit(
        3,
        change({ ranks: changes.flatMap(([member, score]) => ranks({ [member]: score })) }),
      );
      const sorted = [...scores]
        .filter(([, score]) => score !== undefined)
        .sort(([a, first = 0], [b, second = 0]) => second - first || (a < b ? 1 : -1))
        .map(([member]) => member);
      for (const at of [
        0,
        sorted.length - 1,
        ...Array.from({ length: 15 }, () => below(sorted.length)),
      ]) {
        expect(await store.ranked(3, 'best', at, 7)).toEqual(sorted.slice(at, at + 7));
        expect(await store.placeOf(3, 'best', sorted[at] ?? '')).toEqual({
          size: sorted.length,
          place:
            1 + sorted.findIndex((member) => scores.get(member) === scores.get(sorted[at] ?? '')),
        });
      }
    }
    expect((await store.placeOf(3, 'best', 'nobody')).place).toBeUndefined();
    expect(await store.placeOf(3, 'none', 'nobody')).toEqual({ size: 0 });
  });

  test('lists every document and nothing else, and can be emptied', async () => {
    const store = await open();
    const all = async () => {
      const found = new Set<string>();
      for await (const { bucket, key, text } of store.documents())
        found.add(`${bucket} ${key} ${text}`);
      return found;
    };
    await store.commit(
      0,
      change({ documents: { 'a:1': 'x' }, wakes: { 'a:1': 1 }, ranks: ranks({ m: 1 }) }),
    );
    await store.commit(63, change({ documents: { 'a:1': 'y', b: 'z' } }));
    expect(await all()).toEqual(new Set(['0 a:1 x', '63 a:1 y', '63 b z']));
    await store.replace(async () => {});
    expect([await all(), await store.due(9, 9), await store.ranked(0, 'best', 0, 9)]).toEqual([
      new Set(),
      [],
      [],
    ]);
  });

  test('shows the old contents until a draft is whole, and then only the new', async () => {
    const store = await open();
    await fillWith(store, 'first');
    for (const [old, name] of [
      ['first', 'second'],
      ['second', 'third'],
    ] as const) {
      await store.replace(async (draft) => {
        await fillWith(draft, name);
        expect(await draft.read(0, [old, name])).toEqual([undefined, '1']);
        await expectOnly(store, old);
      });
      await expectOnly(store, name);
    }
  });

  test('keeps the old contents when a draft fails or is called off, and forgets the draft', async () => {
    const store = await open();
    await fillWith(store, 'old');
    const fill = (draft: Draft) => fillWith(draft, 'lost');
    const fail = () => Promise.reject(new Error('No'));
    await expect(store.replace((draft) => fill(draft).then(fail))).rejects.toThrow('No');
    await expect(store.replace(fill, fail)).rejects.toThrow('No');
    await expectOnly(store, 'old');
    await store.replace((draft) => fillWith(draft, 'new'));
    await expectOnly(store, 'new');
  });

  test('a ranking from a draft is in order, and follows later changes', async () => {
    const store = await open();
    const scores = Object.fromEntries(Array.from({ length: 900 }, (_, at) => [`m${at}`, at % 37]));
    await store.replace(async (draft) => {
      await draft.commit(3, change({ ranks: ranks(scores) }));
    });
    const later = { m5: undefined, m6: 99, m700: -1, fresh: 20 };
    await store.commit(3, change({ ranks: ranks(later) }));
    const all: Record<string, number | undefined> = { ...scores, ...later };
    const sorted = Object.entries(all)
      .filter(([, score]) => score !== undefined)
      .sort(([a, first = 0], [b, second = 0]) => second - first || (a < b ? 1 : -1))
      .map(([member]) => member);
    for (let at = 0; at < sorted.length; at += 29) {
      expect(await store.ranked(3, 'best', at, 29)).toEqual(sorted.slice(at, at + 29));
      expect(await store.placeOf(3, 'best', sorted[at] ?? '')).toEqual({
        size: 900,
        place: 1 + sorted.findIndex((member) => all[member] === all[sorted[at] ?? '']),
      });
    }
  });

  test('a snapshot misses every change that is made while it is read', async () => {
    const store = await open();
    const each = (prefix: string, text: string | undefined) =>
      Object.fromEntries(Array.from({ length: 400 }, (_, at) => [`${prefix}${at}`, text]));
    await store.commit(
      9,
      change({ documents: { ...each('changed', ''), ...each('gone', 'old') } }),
    );
    const before = await contentsOf(store);
    const found = [];
    for await (const { bucket, key, text } of store.documents({ isSnapshot: true })) {
      if (found.push(`${bucket} ${key} ${text}`) > 2) continue;
      const next = `version ${found.length}`;
      const documents = {
        ...each('changed', next),
        ...each('gone', undefined),
        ...each('made', next),
      };
      await store.commit(9, change({ documents }));
    }
    expect(found.sort()).toEqual(before);
    expect(await contentsOf(store, { isSnapshot: true })).toEqual(await contentsOf(store));
  });

  test('lists a burst in one bucket up to the limit', async () => {
    const store = await open();
    const wakes = Object.fromEntries(Array.from({ length: 90 }, (_, at) => [`w${at}`, at]));
    await store.commit(7, change({ wakes }));
    expect((await store.due(99, 80)).map(({ key }) => key)).toEqual(
      Object.keys(wakes).slice(0, 80),
    );
  });

  test("never puts a bucket's next wake too late, and tells of each commit", async () => {
    const store = await open();
    expect(await store.nextWakes([0, 63])).toEqual([undefined, undefined]);
    const told: unknown[] = [];
    store.watch(({ bucket, wakeAt }) => void told.push([bucket, wakeAt]));
    await store.commit(63, change({ wakes: { a: 30, b: 20 } }));
    await store.commit(0, change({ wakes: { a: 50 } }));
    expect(told).toEqual([
      [63, 20],
      [0, 50],
    ]);
    expect(await store.nextWakes([63, 0])).toEqual([20, expect.toBeOneOf([20, 50])]);
    expect(await store.due(25, 9, [63])).toEqual([{ bucket: 63, key: 'b', at: 20 }]);
    await store.commit(63, change({ wakes: { a: undefined, b: undefined } }));
    expect(await store.nextWakes([0])).toEqual([50]);
  });

  test('lists what is due across buckets, oldest first, until it is moved', async () => {
    const store = await open();
    const now = 1_800_000_000_000;
    await store.commit(63, change({ wakes: { a: now - 2, later: now + 1 } }));
    await store.commit(0, change({ wakes: { a: now, b: now - 1 } }));
    const due = [
      { bucket: 63, key: 'a', at: now - 2 },
      { bucket: 0, key: 'b', at: now - 1 },
      { bucket: 0, key: 'a', at: now },
    ];
    expect(await store.due(now, 10)).toEqual(due);
    expect(await store.due(now, 2)).toEqual(due.slice(0, 2));
    await store.commit(0, change({ wakes: { a: undefined, b: now + 5 } }));
    expect(await store.due(now, 10)).toEqual(due.slice(0, 1));
  });
}
