import { setTimeout as sleep } from 'node:timers/promises';
import { pino } from 'pino';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { connectRedis } from '../../src/store/redis/connection.ts';
import { RedisStore } from '../../src/store/redis/store.ts';
import { hasRedis, RedisServer } from '../support/redis-server.ts';
import { startReplicatedCluster, startSentinel } from '../support/redis-topologies.ts';
import { startRelay } from '../support/relay.ts';
import { change, contentsOf, expectOnly, fillWith } from './contract.ts';

/** The permissions that docs/redis.md gives. */
const ACL =
  '~fours:* &fours:* +@read +@write +@scripting +@connection -@dangerous +info +wait +cluster|slots +subscribe +publish';

async function connect(url: string) {
  const lines: string[] = [];
  const log = pino({}, { write: (line) => lines.push(line) });
  const store = new RedisStore(await connectRedis(url, log), 'fours');
  onTestFinished(() => store.close());
  const move = (text: string) =>
    store.commit(0, change({ documents: { a: text }, wakes: { a: 1 } }));
  await expect.poll(() => move('0')).toBe(true);
  return { store, move, log: () => lines.join('') };
}

async function urlWithRules(server: RedisServer, rules: string) {
  await server.call('ACL', 'SETUSER', 'ada', 'on', '>secret', ...rules.split(' '));
  return server.url.replace('//', '//ada:secret@');
}

async function callsOf(server: RedisServer) {
  const stats = String(await server.call('INFO', 'commandstats'));
  return Object.fromEntries(
    [...stats.matchAll(/cmdstat_(\w+):calls=(\d+)/g)].map(([, name, calls]) => [
      name,
      Number(calls),
    ]),
  );
}

describe.skipIf(!hasRedis).each([
  ['Sentinel', startSentinel],
  ['Cluster', startReplicatedCluster],
])('with a replica on %s', (_, start) => {
  test('a commit waits for it, goes on when it is lost, and waits again when it is back', async () => {
    const { url, primary, replica, replicated } = await start(onTestFinished);
    const { move, log } = await connect(url);
    const expectToWait = async (text: string) => {
      replica.child.signal('SIGSTOP');
      const moved = move(text);
      expect(await Promise.race([moved, sleep(300, 'waiting')])).toBe('waiting');
      replica.child.signal('SIGCONT');
      expect(await moved).toBe(true);
    };
    await expectToWait('1');
    await primary.call('SCRIPT', 'FLUSH');
    await expectToWait('2');

    replica.child.signal('SIGSTOP');
    const burst = Array.from({ length: 30 }, (_item, at) => sleep(at * 20).then(() => move('3')));
    expect(await Promise.all(burst)).not.toContain(false);
    expect(log()).toContain('A replica of Redis has stopped answering');
    const { wait } = await callsOf(primary);
    expect(await move('4')).toBe(true);
    expect((await callsOf(primary)).wait).toBe(wait);

    replica.child.signal('SIGCONT');
    await replicated();
    await expect
      .poll(() => move('5').then(async () => (await callsOf(primary)).wait))
      .not.toBe(wait);
    await expectToWait('6');

    await replica.child.kill();
    expect(await move('7')).toBe(true);
  });

  test('a planned switch keeps every commit that had returned', async () => {
    const { url, replica, switchOver } = await start(onTestFinished);
    const { store } = await connect(url);
    // Each write then looks for replicas, as one does after a pause.
    const realNow = Date.now;
    let skippedMs = 0;
    const clock = vi.spyOn(Date, 'now').mockImplementation(() => realNow() + (skippedMs % 4000));
    onTestFinished(() => clock.mockRestore());
    const returned: string[] = [];
    let sent = 0;
    const write = async () => {
      const key = `move${sent++}`;
      skippedMs += 2000;
      await store.commit(0, change({ documents: { [key]: '1' } }));
      returned.push(`fours:{0}:${key}`);
    };
    const writes: Promise<void>[] = [];
    const writing = setInterval(() => writes.push(write().catch(() => {})), 20);
    await switchOver().finally(() => clearInterval(writing));
    await Promise.all(writes);
    await expect.poll(() => write().then(() => true)).toBe(true);
    expect(await replica.call('MGET', ...returned)).not.toContain(null);
  });
});

describe.skipIf(!hasRedis)('a commit', () => {
  test('and its wait leave together, before any answer', async () => {
    const { primary } = await startSentinel(onTestFinished);
    const relay = await startRelay(onTestFinished, primary.port, 200);
    const { move } = await connect(relay.url);
    let sent = '';
    relay.onRequest = (data) => {
      sent += data;
    };
    const moved = move('1');
    await sleep(100);
    expect(sent).toMatch(/evalsha.*wait/s);
    await moved;
  });

  test('costs no wait, and no look at each move, where there is no replica', async () => {
    const server = await RedisServer.start(onTestFinished);
    const { store } = await connect(server.url);
    await server.call('CONFIG', 'RESETSTAT');
    await store.read(0, ['a']);
    await store.commit(0, change({ expect: { a: '0' }, documents: { a: '1' }, wakes: { a: 2 } }));
    // The tests' own connection is counted too.
    const { client: _, ...calls } = await callsOf(server);
    // A store that nobody watches cannot tell that it is alone, so it publishes.
    expect(calls).toEqual({ mget: 2, evalsha: 1, set: 1, zadd: 1, publish: 1 });
  });

  test.each(['wait', 'info'])(
    'goes through where %s is forbidden, with one warning',
    async (command) => {
      const { url, primary } = await startSentinel(onTestFinished);
      await urlWithRules(primary, `${ACL} -${command}`);
      const { move, log } = await connect(url.replace('//', '//ada:secret@'));
      expect([await move('1'), await move('2')]).toEqual([true, true]);
      expect(log().match(/Cannot wait for the replicas/g)).toHaveLength(1);
    },
  );

  test("and a backup need no more than the manual's permissions", async () => {
    const { primary } = await startSentinel(onTestFinished);
    const { store, log } = await connect(await urlWithRules(primary, ACL));
    await store.replace((draft) => fillWith(draft, 'new'));
    await expectOnly(store, 'new');
    expect(await contentsOf(store, { isSnapshot: true })).toHaveLength(2);
    expect(log()).not.toContain('Cannot wait');
    expect(await primary.call('ACL', 'LOG')).toEqual([]);
  });
});
