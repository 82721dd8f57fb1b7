import { pino } from 'pino';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { checkRedis } from '../../src/config/check-redis.ts';
import { connectRedis } from '../../src/store/redis/connection.ts';
import { RedisStore } from '../../src/store/redis/store.ts';
import { BUCKETS, type Store, StoreError } from '../../src/store/store.ts';
import { hasRedis, RedisServer } from '../support/redis-server.ts';
import {
  hasOpenssl,
  makeCertificates,
  startCluster,
  startReplicatedCluster,
  startSentinel,
  startSingle,
  type Topology,
} from '../support/redis-topologies.ts';
import type { Defer } from '../support/scratch.ts';
import { change, storeContract } from './contract.ts';

const PASSWORD = 'hunter2 @/:#?&%+é';
const hasTls = hasRedis && hasOpenssl();

async function connect(url: string, defer: Defer = onTestFinished, namespace = 'fours') {
  const lines: string[] = [];
  const onLapse = vi.fn();
  const log = pino({}, { write: (line) => lines.push(line) });
  const redis = await connectRedis(url, log, onLapse);
  const store = new RedisStore(redis, namespace);
  defer(() => store.close());
  return { redis, store, onLapse, log: () => lines.join('') };
}

/** Waits until every bucket can be read and bucket 0 written. */
async function works(store: Store) {
  const attempt = () => store.due(0, 1).then(() => store.commit(0, change({ wakes: { w: 1 } })));
  await expect.poll(attempt, { timeout: 45_000, interval: 100 }).toBe(true);
}

async function expectRefusal(url: string, words: RegExp) {
  const { store, log } = await connect(url);
  await expect.poll(log).toMatch(words);
  await expect(store.read(0, ['a'])).rejects.toThrow(StoreError);
  expect(log()).not.toContain('hunter2');
  await store.close();
}

const callAll = (servers: RedisServer[], command: string, ...args: string[]) =>
  Promise.all(servers.map((server) => server.call(command, ...args)));

describe.skipIf(!hasRedis)('the store on a Cluster', () => {
  const cleanUps: Parameters<Defer>[0][] = [];
  let cluster: Topology;
  let stores = 0;
  beforeAll(async () => {
    cluster = await startCluster((cleanUp) => cleanUps.unshift(cleanUp));
  });
  afterAll(async () => {
    for (const cleanUp of cleanUps) await cleanUp();
  });

  storeContract(async (defer) => {
    const { store } = await connect(cluster.url, defer, `fours${stores++}`);
    await expect.poll(() => store.due(0, 1)).toEqual([]);
    return store;
  });

  test('one live host in the URL is enough, and the buckets spread over all', async () => {
    const dead = await RedisServer.start(onTestFinished);
    await dead.child.kill();
    const hosts = `${dead.address},localhost:${cluster.primaries[0]?.port}`;
    const { store } = await connect(`redis+cluster://${hosts}`);
    await works(store);
    for (let bucket = 0; bucket < BUCKETS; bucket++) {
      await store.commit(bucket, change({ documents: { spread: '1' } }));
    }
    expect(await callAll(cluster.primaries, 'KEYS', '*:spread')).not.toContainEqual([]);
  });
});

describe.skipIf(!hasRedis).each([
  ['one server', startSingle],
  ['Sentinel', startSentinel],
  ['Cluster', startCluster],
])('on %s', (_, start) => {
  test('a wrong password is logged once, and tried until the server takes it', async () => {
    const { url, primaries } = await start(onTestFinished, { password: PASSWORD });
    await works((await connect(url)).store);
    await expectRefusal(url.replace(/\/\/.*@/, '//'), /NOAUTH.*user and password in REDIS_URL/);

    const { store, log } = await connect(url.replace(/\/\/.*@/, '//ada:hunter2@'));
    const refusals = async () => {
      const entries = String(await callAll(primaries, 'ACL', 'LOG'));
      return Number(/count,(\d+)/.exec(entries)?.[1]);
    };
    await expect.poll(refusals).toBeGreaterThan(4);
    await expect.poll(log).toMatch(/WRONGPASS.*user and password in REDIS_URL/);
    expect(log().match(/WRONGPASS/g)?.length).toBeLessThanOrEqual(primaries.length);
    // The permissions that docs/redis.md gives.
    const rules =
      '~fours:* +@read +@write +@scripting +@connection -@dangerous +info +cluster|slots';
    await callAll(primaries, 'ACL', 'SETUSER', 'ada', 'on', '>hunter2', ...rules.split(' '));
    await works(store);
    expect(log()).not.toContain('hunter2');
  });

  test.skipIf(!hasTls)('TLS trusts the CA in the URL, and no other', async () => {
    const tls = makeCertificates(onTestFinished);
    const { url } = await start(onTestFinished, { password: PASSWORD, tls });
    await works((await connect(url.replace('rediss', 'REDISS'))).store);
    const other = makeCertificates(onTestFinished);
    for (const [wrongUrl, words] of [
      [url.replace(tls.ca, other.ca), /certificate.*add \?ca=FILE/],
      [`${url}&servername=elsewhere`, /altnames.*name on the certificate/],
    ] as const) {
      // Why a Sentinel's handshake failed is known only to doctor.
      await expectRefusal(wrongUrl, start === startSentinel ? /connect to sentinel/ : words);
      await expect(checkRedis(wrongUrl)).rejects.toThrow(words);
    }
  });

  test('a commit whose reply is lost fails, and is not sent again', async () => {
    const { url, primaries } = await start(onTestFinished);
    const { redis, store, onLapse } = await connect(url);
    await works(store);
    await callAll(primaries, 'CONFIG', 'RESETSTAT');
    onLapse.mockClear();

    const commit = store.commit(0, change({ documents: { a: '1' } }));
    // The command leaves now, and no reply can have been read within the same tick.
    for (const node of 'nodes' in redis ? redis.nodes() : [redis]) {
      if (node.commandQueue.length === 0) continue;
      node.stream.uncork();
      node.stream.destroy();
    }
    await expect(commit).rejects.toThrow(StoreError);
    await expect.poll(() => store.read(0, ['a'])).toEqual(['1']);
    const stats = (await callAll(primaries, 'INFO', 'commandstats')).join();
    expect(stats.match(/(?<=cmdstat_set:calls=)\d+/g)).toEqual(['1']);
    // A second try that was redirected, or met no script, still shows here.
    expect(stats.match(/cmdstat_eval/g)).toHaveLength(1);
    expect(onLapse).toHaveBeenCalled();
  });

  test('commands fail while it is down, are not kept for later, and work after', async () => {
    const { url, primaries } = await start(onTestFinished);
    const { store, onLapse } = await connect(url);
    await works(store);
    onLapse.mockClear();
    await Promise.all(primaries.map((server) => server.child.kill()));
    await expect.poll(() => onLapse).toHaveBeenCalled();
    await expect(store.commit(0, change({ documents: { a: '1' } }))).rejects.toThrow(StoreError);

    await Promise.all(primaries.map((server) => server.restart()));
    await works(store);
    expect(await store.read(0, ['a'])).toEqual([undefined]);
  });
});

describe.skipIf(!hasRedis).each([
  ['Sentinel', startSentinel],
  ['Cluster', startReplicatedCluster],
])('a failover on %s', (_, start) => {
  async function open() {
    const topology = await start(onTestFinished);
    const connection = await connect(topology.url);
    await works(connection.store);
    await connection.store.commit(0, change({ documents: { a: '1' } }));
    await topology.replicated();
    connection.onLapse.mockClear();
    return { ...topology, ...connection };
  }

  test('leaves a frozen primary behind', async () => {
    const { primary, store, onLapse } = await open();
    primary.child.signal('SIGSTOP');
    await expect(store.commit(0, change({ documents: { a: '2' } }))).rejects.toThrow(StoreError);
    await works(store);
    expect(onLapse).toHaveBeenCalled();
    expect(await store.read(0, ['a'])).toEqual(['1']);
  });

  test('follows a planned switch', async () => {
    const { replica, store, switchOver } = await open();
    await switchOver();
    const write = () => store.commit(0, change({ documents: { a: '2' } }));
    await expect.poll(() => write().then(() => replica.call('GET', 'fours:{0}:a'))).toBe('2');
  });
});

describe.skipIf(!hasRedis)('a connection', () => {
  test('is made again after READONLY', async () => {
    const { primary, replica } = await startSentinel(onTestFinished);
    const { store, onLapse } = await connect(replica.url);
    const commit = () => store.commit(0, change({ documents: { a: primary.url } })).catch(String);
    await expect.poll(commit).toContain('READONLY');
    await expect.poll(() => onLapse).toHaveBeenCalled();
    await replica.call('REPLICAOF', 'NO', 'ONE');
    await works(store);
  });

  test('uses the database in the URL, and never another', async () => {
    const server = await RedisServer.start(onTestFinished);
    await works((await connect(`${server.url}/3`)).store);
    expect(await server.call('INFO', 'keyspace')).toMatch(/^# Keyspace\s+db3:\S+\s+$/);
    await expectRefusal(`${server.url}/99`, /database number/);
  });

  test('warns of unsafe settings even when Redis comes up late', async () => {
    const server = await RedisServer.start(onTestFinished, ['--appendonly', 'no']);
    await server.child.kill();
    const { log } = await connect(`redis://localhost:${server.port}`);
    await expect.poll(log).toContain('ECONNREFUSED');
    await server.restart();
    await expect.poll(log).toMatch(/no persistence.*appendonly yes/);
  });

  test('says which part of a Sentinel or Cluster URL is wrong', async () => {
    const { url, primary } = await startSentinel(onTestFinished, { password: 'hunter2' });
    await expectRefusal(`${url}x`, /WRONGPASS.*Check sentinelPassword/);
    await expectRefusal(url.replace(/\?.*/, ''), /NOAUTH.*Check sentinelPassword/);
    await expectRefusal(url.replace('/games', '/other'), /name that the Sentinels monitor/);
    await expectRefusal(`redis+cluster://:hunter2@${primary.address}`, /Take \+cluster out/);
  });

  test.skipIf(!hasTls)('shows a client certificate to a server that wants one', async () => {
    const tls = makeCertificates(onTestFinished, 'DNS:localhost');
    const server = await RedisServer.start(onTestFinished, ['--tls-auth-clients', 'yes'], [], {
      tls,
    });
    const url = `rediss://localhost:${server.port}?ca=${tls.ca}`;
    await works((await connect(`${url}&cert=${tls.cert}&key=${tls.key}`)).store);
    await expectRefusal(url, /client certificate/);
    await expectRefusal(server.url, /redis or rediss/);
  });
});
