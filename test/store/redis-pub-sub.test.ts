import { pino } from 'pino';
import { describe, expect, onTestFinished, test } from 'vitest';
import { connectRedis } from '../../src/store/redis/connection.ts';
import { RedisStore } from '../../src/store/redis/store.ts';
import type { Hint } from '../../src/store/store.ts';
import { hasRedis, RedisServer } from '../support/redis-server.ts';
import { startCluster, startSentinel, startSingle } from '../support/redis-topologies.ts';
import { change } from './contract.ts';

const WITHOUT_PUB_SUB = '~fours:* +@read +@write +@scripting +@connection -@dangerous +info';
const PUB_SUB = '&fours:* +subscribe +publish';
const MOVE = change({ documents: { game: '1' }, wakes: { game: 70 } });
const HINT = { bucket: 5, keys: ['game'], wakeAt: 70 };

async function open(url: string) {
  const log: string[] = [];
  const logger = pino({}, { write: (line) => log.push(line) });
  const store = new RedisStore(await connectRedis(url, logger), 'fours');
  onTestFinished(() => store.close());
  return { store, log };
}

async function watch(url: string) {
  const watcher = { ...(await open(url)), hints: [] as Hint[], gaps: 0 };
  watcher.store.watch(
    (hint) => watcher.hints.push(hint),
    () => watcher.gaps++,
  );
  return watcher;
}

/** Each has two gaps: one as it begins to hear, and one as it meets the other. */
async function twoWatchers(url: string) {
  const first = await watch(url);
  await expect.poll(() => first.store.hearsOthers).toBe(true);
  const second = await watch(url);
  await expect.poll(() => [first.gaps, second.gaps]).toEqual([2, 2]);
  return [first, second] as const;
}

async function serverWithRules(rules: string) {
  const server = await RedisServer.start(onTestFinished);
  await server.call('ACL', 'SETUSER', 'ada', 'on', '>secret', ...rules.split(' '));
  return { server, url: `redis://ada:secret@${server.address}` };
}

describe.skipIf(!hasRedis)('hints on Redis', () => {
  test.for([
    ['one server', startSingle],
    ['Sentinel', startSentinel],
    ['Cluster', startCluster],
  ] as const)('reach another process on %s, which is told of a break', async ([, start]) => {
    const { url, primaries } = await start(onTestFinished, { password: 'secret' });
    const [writer, reader] = await twoWatchers(url);
    await writer.store.commit(5, change({ expect: { game: 'other' }, documents: { lost: '1' } }));
    await writer.store.commit(5, MOVE);
    await expect.poll(() => reader.hints).toEqual([HINT]);
    expect(writer.hints).toEqual([{ ...HINT, wakes: MOVE.wakes }]);

    for (const server of primaries) await server.call('CLIENT', 'KILL', 'TYPE', 'pubsub');
    await expect.poll(() => [writer.gaps, reader.gaps]).toEqual([5, 5]);
    await writer.store.commit(5, MOVE);
    await expect.poll(() => reader.hints).toEqual([HINT, HINT]);
  });

  test("follow a Sentinel's failover", async () => {
    const { url, switchOver, replica } = await startSentinel(onTestFinished);
    const [writer, reader] = await twoWatchers(url);
    await switchOver();
    const subscribers = () => replica.call('PUBSUB', 'NUMSUB', 'fours:hints:0');
    await expect.poll(subscribers, { timeout: 20_000 }).toEqual(['fours:hints:0', 2]);
    await expect.poll(() => Math.min(writer.gaps, reader.gaps)).toBeGreaterThanOrEqual(5);
    await writer.store.commit(5, MOVE);
    await expect.poll(() => reader.hints).toEqual([HINT]);
  });

  test('come from a process that does not watch, and not from another database', async () => {
    const { url } = await serverWithRules(`${WITHOUT_PUB_SUB} ${PUB_SUB}`);
    const reader = await watch(url);
    await expect.poll(() => reader.gaps).toBe(1);
    await (await open(`${url}/1`)).store.commit(9, MOVE);
    const { store } = await open(url);
    await store.commit(5, MOVE);
    await store.replace(async () => {});
    await expect.poll(() => reader.gaps).toBe(2);
    expect(reader.hints).toEqual([HINT]);
  });

  test.for(['', ' &fours:* +subscribe', ' &fours:* +publish', ' +subscribe +publish'])(
    'may be forbidden, by an ACL that adds only "%s"',
    async (rules) => {
      const { server, url } = await serverWithRules(WITHOUT_PUB_SUB + rules);
      const { store, log, hints } = await watch(url);
      await store.commit(5, MOVE);
      await expect.poll(() => log.join()).toMatch(/refuses pub\/sub.*\+subscribe \+publish/);
      await server.call('CONFIG', 'RESETSTAT');
      await store.commit(5, MOVE);
      expect(await server.call('INFO', 'commandstats')).not.toMatch(/publish|subscribe/);
      expect(hints).toMatchObject([HINT, HINT]);
      expect(store.hearsOthers).toBe(false);
    },
  );
});
