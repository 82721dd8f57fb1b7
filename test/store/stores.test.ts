import { statSync } from 'node:fs';
import { join } from 'node:path';
import { open as openLmdb } from 'lmdb';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { decode, encode } from '../../src/store/document.ts';
import { EmbeddedStore } from '../../src/store/embedded/store.ts';
import { connectRedis } from '../../src/store/redis/connection.ts';
import { RedisStore } from '../../src/store/redis/store.ts';
import { StoreError } from '../../src/store/store.ts';
import { silent } from '../support/bots.ts';
import { Child } from '../support/child.ts';
import { hasRedis, RedisServer } from '../support/redis-server.ts';
import { type Defer, tempFolder } from '../support/scratch.ts';
import { change, storeContract } from './contract.ts';

describe('the embedded store', () => {
  storeContract(async (defer) => {
    const store = new EmbeddedStore(tempFolder(defer));
    defer(() => store.close());
    return store;
  });

  function openIn(folder: string) {
    const store = new EmbeddedStore(folder);
    onTestFinished(() => store.close());
    return store;
  }

  test('commits made together share one sync, and a bad one fails alone', async () => {
    const folder = tempFolder(onTestFinished);
    const store = openIn(folder);
    const put = (key: string) => store.commit(0, change({ documents: { [key]: '1' } }));
    const lmdb = openLmdb({ path: folder, noSubdir: false, overlappingSync: false });
    onTestFinished(() => lmdb.close());
    const syncs = () => (lmdb.getStats() as { lastTxnId: number }).lastTxnId;
    const before = syncs();
    await Promise.all(Array.from({ length: 300 }, (_, id) => put(`${id}`)));
    expect(syncs()).toBe(before + 1);
    const results = await Promise.allSettled(['a', 'b'.repeat(9000), 'c'].map(put));
    expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  });

  test('a reader that was killed does not make the file grow', async () => {
    const folder = tempFolder(onTestFinished);
    const store = openIn(folder);
    const read = `require('lmdb').open({ path: process.argv[1], overlappingSync: false })
      .useReadTransaction(); console.log('Reading'); setInterval(() => {}, 1000)`;
    const reader = new Child(process.execPath, ['-e', read, folder]);
    onTestFinished(() => reader.kill());
    await reader.printed(/Reading/);
    await reader.kill();
    for (let n = 0; n < 200; n++) await store.commit(0, change({ documents: { a: `${n}` } }));
    expect(statSync(join(folder, 'data.mdb')).size).toBeLessThan(1_000_000);
  });
});

describe.skipIf(!hasRedis)('the Redis store', () => {
  async function open(defer: Defer) {
    const server = await RedisServer.start(defer);
    const store = new RedisStore(await connectRedis(server.url, silent), 'fours');
    defer(() => store.close());
    return { server, store };
  }

  storeContract(async (defer) => (await open(defer)).store);

  test('when full, takes a removal and a clean-up, and refuses the rest whole', async () => {
    const { server, store } = await open(onTestFinished);
    await store.commit(0, change({ documents: { old: '1' } }));
    await server.call('CONFIG', 'SET', 'maxmemory', 1);
    await expect(store.commit(0, change({ documents: { a: '1' } }))).rejects.toThrow('OOM');
    await store.commit(0, change({ documents: { seats: '1', old: undefined } }));
    await store.commit(0, { ...change({ documents: { job: '1' } }), isCleanUp: true });
    expect(await store.read(0, ['a', 'old', 'seats', 'job'])).toEqual([
      undefined,
      undefined,
      '1',
      '1',
    ]);
  });

  const ranksIn = (...rankings: string[]) =>
    rankings.map((ranking) => ({ ranking, member: 'ada', score: 1 }));

  test.for([false, true])('checks every sorted set first (clean-up: %s)', async (isCleanUp) => {
    const { server, store } = await open(onTestFinished);
    await server.call('HSET', 'fours:{0}:#rank:c', 'not', 'a sorted set');
    const commit = { ...change({ documents: { a: '1' } }), isCleanUp };
    for (const ranks of [ranksIn('c', 'a'), ranksIn('a', 'c'), ranksIn('a', 'b', 'c')])
      await expect(store.commit(0, { ...commit, ranks })).rejects.toThrow('WRONGTYPE');
    expect(await server.call('KEYS', '*')).toEqual(['fours:{0}:#rank:c']);
  });

  test('when full, takes a change to many rankings only as a clean-up', async () => {
    const { server, store } = await open(onTestFinished);
    await server.call('CONFIG', 'SET', 'maxmemory', 1);
    const commit = { ...change({ wakes: { a: undefined } }), ranks: ranksIn('a', 'b') };
    await expect(store.commit(0, commit)).rejects.toThrow('OOM');
    expect(await store.ranked(0, 'b', 0, 1)).toEqual([]);
    await store.commit(0, { ...commit, isCleanUp: true });
    expect(await store.ranked(0, 'b', 0, 1)).toEqual(['ada']);
  });

  test('a commit that would fail halfway writes nothing', async () => {
    const { server, store } = await open(onTestFinished);
    await server.call('SET', 'fours:{0}:#due', 'not a sorted set');
    const commit = store.commit(0, change({ documents: { a: '1' }, wakes: { a: 1 } }));
    await expect(commit).rejects.toThrow(StoreError);
    expect(await store.read(0, ['a'])).toEqual([undefined]);
  });
});

describe('documents', () => {
  const kind = { prefix: 'key', format: 1, schema: z.object({ total: z.number() }) };

  test('carry their format', () => {
    expect(encode(kind, { total: 1 })).toBe('{"format":1,"total":1}');
    expect(decode(kind, 'key', '{"format":1,"total":1}')).toEqual({ total: 1 });
  });

  test.each([
    ['{"format":1,"tot', 'corrupt'],
    ['null', 'corrupt'],
    ['{"total":1}', 'corrupt'],
    ['{"format":1,"total":"one"}', 'corrupt'],
    ['{"format":2,"total":1}', 'of a newer format'],
  ])('%s is %s', (text, why) => {
    expect(() => decode(kind, 'key', text)).toThrow(`Stored document key is ${why}`);
  });
});
