import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { connectRedis } from '../../src/store/redis/connection.ts';
import { checkRedisHealth } from '../../src/store/redis/health.ts';
import { silent } from '../support/bots.ts';
import { hasRedis, RedisServer } from '../support/redis-server.ts';
import { startCluster, startSentinel } from '../support/redis-topologies.ts';

const NO_AOF = ['--appendonly', 'no'];
const EVICTS = ['--maxmemory', '50mb', '--maxmemory-policy', 'allkeys-lru'];
const NO_CONFIG = ['--rename-command', 'CONFIG', ''];

const KINDS = [
  [/may evict|no persistence/, 'loss'],
  [/snapshot|takes any|not be checked/, 'risk'],
  [/Cluster|Sentinel|replica/, 'unusable'],
] as const;

async function expectProblems(url: string, problems: string[]) {
  const redis = await connectRedis(url, silent);
  onTestFinished(() => redis.disconnect());
  const findings = problems.map((words) => ({
    kind: KINDS.find(([pattern]) => pattern.test(words))?.[1],
    problem: expect.stringContaining(words),
    fix: expect.any(String),
  }));
  await expect.poll(() => checkRedisHealth(redis)).toEqual(findings);
}

describe.skipIf(!hasRedis)('the health check', () => {
  test.each([
    [[], []],
    [['--maxmemory-policy', 'volatile-lru'], []],
    [EVICTS, ['may evict']],
    [NO_AOF, ['has no persistence']],
    [[...NO_AOF, '--save', '60 1'], ['since its last snapshot.']],
    [NO_CONFIG, []],
    [
      [...NO_CONFIG, ...NO_AOF, ...EVICTS],
      ['may evict', 'if it takes any'],
    ],
    [['--user', 'default', 'on', 'nopass', '~*', '+@all', '-info'], ['could not be checked']],
    [['--cluster-enabled', 'yes'], ['one node of a Cluster']],
  ])('with %j finds %j', async (settings, problems) => {
    await expectProblems((await RedisServer.start(onTestFinished, settings)).url, problems);
  });

  // Neither can be run here, so a real Redis answers INFO with their lines.
  test.each([
    ['maxmemory_policy:optimistic-volatile', 'Upstash'],
    ['cache_mode:cache\r\nmaxmemory_policy:eviction', 'Dragonfly'],
    ['cache_mode:cache', 'Dragonfly'],
    ['cache_mode:store\r\nmaxmemory_policy:noeviction', undefined],
  ])('reads %j as the eviction of %s', async (info, maker) => {
    const redis = await connectRedis((await RedisServer.start(onTestFinished)).url, silent);
    onTestFinished(() => redis.disconnect());
    vi.spyOn(redis, 'info').mockResolvedValue(`# Memory\r\n${info}\r\n`);
    expect(await checkRedisHealth(redis)).toMatchObject(
      maker ? [{ kind: 'loss', fix: expect.stringContaining(maker) }] : [],
    );
  });

  test('notices a plain URL that leads to a Sentinel or a replica', async () => {
    const { url, replica } = await startSentinel(onTestFinished);
    await expectProblems(url, []);
    await expectProblems(url.replace('+sentinel', '').replace('/games', ''), ['at a Sentinel']);
    await expectProblems(replica.url, ['at a replica']);
  });

  test('asks every primary of a Cluster, even those that the URL leaves out', async () => {
    const { primaries } = await startCluster(onTestFinished);
    const [first, , last] = primaries as [RedisServer, RedisServer, RedisServer];
    await last.call('CONFIG', 'SET', 'maxmemory-policy', 'allkeys-lfu');
    await expectProblems(`redis+cluster://${first.address}`, [`${last.address} may evict`]);
  });
});
