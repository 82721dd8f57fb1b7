import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { decode, encode } from '../../src/store/document.ts';
import { EmbeddedStore } from '../../src/store/embedded.ts';
import { RedisStore } from '../../src/store/redis.ts';
import { connectRedis } from '../../src/store/redis-connection.ts';
import { StoreError } from '../../src/store/store.ts';
import { silent } from '../support/bots.ts';
import { hasRedis, RedisServer } from '../support/redis-server.ts';
import { type Defer, tempFolder } from '../support/scratch.ts';
import { change, storeContract } from './contract.ts';

describe('the embedded store', () => {
  storeContract(async (defer) => {
    const store = new EmbeddedStore(tempFolder(defer));
    defer(() => store.close());
    return store;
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

  test('a commit that would fail halfway writes nothing', async () => {
    const { server, store } = await open(onTestFinished);
    await server.call('SET', 'fours:{0}:#due', 'not a sorted set');
    const commit = store.commit(0, change({ documents: { a: '1' }, wakes: { a: 1 } }));
    await expect(commit).rejects.toThrow(StoreError);
    expect(await store.read(0, ['a'])).toEqual([undefined]);
  });
});

describe('documents', () => {
  const shape = z.object({ total: z.number() });

  test('carry their format', () => {
    expect(encode({ total: 1 })).toBe('{"format":1,"total":1}');
    expect(decode('key', '{"format":1,"total":1}', shape)).toEqual({ total: 1 });
  });

  test.each([
    ['{"format":1,"tot', 'corrupt'],
    ['null', 'corrupt'],
    ['{"total":1}', 'corrupt'],
    ['{"format":1,"total":"one"}', 'corrupt'],
    ['{"format":2,"total":1}', 'of a newer format'],
  ])('%s is %s', (text, why) => {
    expect(() => decode('key', text, shape)).toThrow(`Stored document key is ${why}`);
  });
});
