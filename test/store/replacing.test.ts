import { open as openLmdb } from 'lmdb';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { EmbeddedStore } from '../../src/store/embedded/store.ts';
import { connectRedis } from '../../src/store/redis/connection.ts';
import { RedisStore } from '../../src/store/redis/store.ts';
import { ABANDONED_MS, type Store, StoreError } from '../../src/store/store.ts';
import { STORES, silent } from '../support/bots.ts';
import { hasRedis, RedisServer } from '../support/redis-server.ts';
import { startCluster } from '../support/redis-topologies.ts';
import { startRelay } from '../support/relay.ts';
import { tempFolder } from '../support/scratch.ts';
import { change, contentsOf, expectOnly, fillWith } from './contract.ts';

function closedLater<T extends Store>(store: T) {
  onTestFinished(() => store.close());
  return store;
}

async function connect(url: string) {
  const store = closedLater(new RedisStore(await connectRedis(url, silent), 'fours'));
  await expect.poll(() => store.due(0, 1)).toEqual([]);
  return store;
}

/** Two handles on one store, and a count of the documents that lie in it, in use or not. */
async function openTwice(name: string) {
  if (name === 'embedded') {
    const path = tempFolder(onTestFinished);
    const [bot, importer] = [new EmbeddedStore(path), new EmbeddedStore(path)].map(closedLater);
    const countKept = async () => {
      const root = openLmdb({ path, noSubdir: false, overlappingSync: false });
      const counts = ['documents', 'documents2'].map((table) =>
        root.openDB({ name: table }).getKeysCount(),
      );
      await root.close();
      return counts.reduce((sum, count) => sum + count);
    };
    return { bot: bot as Store, importer: importer as Store, countKept };
  }
  const server = await RedisServer.start(onTestFinished);
  const countKept = async () =>
    ((await server.call('KEYS', '*}:[^#]*')) as string[]).filter((key) => !key.includes(':notes:'))
      .length;
  return { bot: await connect(server.url), importer: await connect(server.url), countKept };
}

describe.each(STORES)('replacing all of the %s store', (name) => {
  test('a running bot goes on with the new contents, and the old are removed', async () => {
    const { bot, importer, countKept } = await openTwice(name);
    await fillWith(bot, 'old');
    await importer.replace((draft) => fillWith(draft, 'new'));
    expect(await bot.commit(63, change({ expect: { old: '1' }, documents: { old: '2' } }))).toBe(
      false,
    );
    await expectOnly(bot, 'new');
    expect(await countKept()).toBe(2);

    await importer.replace((draft) => fillWith(draft, 'newer'));
    expect(await bot.placeOf(63, 'best', 'newer')).toEqual({ size: 1, place: 1 });
  });

  test('an export never mixes the old contents with the new', async () => {
    const { bot, importer } = await openTwice(name);
    await fillWith(bot, 'old');
    const disturbed = async () => {
      for await (const _document of bot.documents({ isSnapshot: true }))
        await importer.replace((draft) => fillWith(draft, 'new'));
    };
    await expect(disturbed()).rejects.toThrow(/an import/i);
  });

  test('of two imports at once, the later wins whole', async () => {
    const { bot, importer, countKept } = await openTwice(name);
    const earlier = importer.replace(async (draft) => {
      await fillWith(draft, 'earlier');
      await bot.replace((other) => fillWith(other, 'later'));
      await fillWith(draft, 'earlier still');
    });
    await expect(earlier).rejects.toThrow(/another import/i);
    await expectOnly(importer, 'later');
    expect(await countKept()).toBe(2);
  });

  test('a bot removes the draft of an import that has died, and of no other', async () => {
    const { bot, importer, countKept } = await openTwice(name);
    await fillWith(bot, 'old');
    const work = async () => {
      await bot.read(0, ['old']);
      await fillWith(bot, 'old');
      return countKept();
    };
    const stalled = importer.replace(async (draft) => {
      await fillWith(draft, 'new');
      expect([await work(), await work()]).toEqual([4, 4]);
      const realNow = Date.now;
      const time = vi.spyOn(Date, 'now').mockImplementation(() => realNow() + ABANDONED_MS);
      onTestFinished(() => time.mockRestore());
      await expect.poll(work).toBe(2);
    });
    await expect(stalled).rejects.toThrow(StoreError);
    await expectOnly(bot, 'old');
  });
});

describe.skipIf(!hasRedis)('on Redis', () => {
  test('an import that is cut at any step leaves all old or all new', async () => {
    const server = await RedisServer.start(onTestFinished);
    const relay = await startRelay(onTestFinished, server.port);
    const outcomes = new Set<string>();
    for (let cutAt = 1, isCut = true; isCut; cutAt++) {
      await server.call('FLUSHALL');
      const [bot, importer] = [await connect(server.url), await connect(relay.url)];
      await fillWith(bot, 'old');
      let requests = 0;
      relay.onRequest = () => void (++requests === cutAt && importer.close());
      await importer.replace((draft) => fillWith(draft, 'new')).catch(() => {});
      relay.onRequest = () => {};
      isCut = requests >= cutAt;

      const restarted = await connect(server.url);
      const outcome = (await restarted.read(63, ['new']))[0] ? 'new' : 'old';
      await expectOnly(restarted, outcome);
      await expectOnly(bot, outcome);
      if (isCut) outcomes.add(outcome);
    }
    expect([...outcomes]).toEqual(['old', 'new']);
  });

  test('a Cluster that loses a node during an import keeps the old contents', async () => {
    const { url, primaries } = await startCluster(onTestFinished);
    const importer = await connect(url);
    await fillWith(importer, 'old');
    const cut = importer.replace(async (draft) => {
      await fillWith(draft, 'new');
      await primaries[1]?.child.kill();
    });
    await expect(cut).rejects.toThrow(StoreError);
    await primaries[1]?.restart();
    await expectOnly(await connect(url), 'old');
  });

  test('an import fails if Redis has lost a write that it had accepted', async () => {
    const server = await RedisServer.start(onTestFinished);
    const store = await connect(server.url);
    await fillWith(store, 'old');
    const holed = store.replace(async (draft) => {
      await fillWith(draft, 'new');
      await server.call('DEL', ...((await server.call('KEYS', 'fours:1:{63}:*')) as string[]));
    });
    await expect(holed).rejects.toThrow('lost a part');
    await expectOnly(store, 'old');
  });

  test('a bot whose Redis was emptied after an import writes where the next start looks', async () => {
    const server = await RedisServer.start(onTestFinished);
    const bot = await connect(server.url);
    await bot.replace((draft) => fillWith(draft, 'imported'));
    await server.call('FLUSHALL');
    await fillWith(bot, 'played');
    await expectOnly(await connect(server.url), 'played');
  });

  test.each([
    ['full', 'maxmemory'],
    ['short of replicas', 'min-replicas-to-write'],
  ])('a Redis that is %s can be exported but not replaced', async (_, setting) => {
    const server = await RedisServer.start(onTestFinished);
    const store = await connect(server.url);
    await fillWith(store, 'old');
    const keys = await server.call('DBSIZE');
    await server.call('CONFIG', 'SET', setting, 1);
    expect(await contentsOf(store, { isSnapshot: true })).toEqual(['0 old 1', '63 old 1']);
    expect(await server.call('DBSIZE')).toBe(keys);
    await expect(store.replace((draft) => fillWith(draft, 'new'))).rejects.toThrow(StoreError);
    await expectOnly(store, 'old');
  });

  test('an export fails when another one takes over', async () => {
    const { bot, importer } = await openTwice('redis');
    await fillWith(bot, 'old');
    const disturbed = async () => {
      for await (const _document of bot.documents({ isSnapshot: true }))
        await contentsOf(importer, { isSnapshot: true });
    };
    await expect(disturbed()).rejects.toThrow('Another export or an import began');
  });
});
