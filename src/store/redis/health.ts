import { Cluster, type Redis } from 'ioredis';
import { messageOf } from '../../base/message-of.ts';

/** Two sentences: what is wrong, and what to do about it. */
export interface Finding {
  /** A `loss` comes in ordinary use. A `risk` takes a crash, or is only not ruled out. */
  readonly kind: 'unusable' | 'loss' | 'risk';
  readonly problem: string;
  readonly fix: string;
}

/** By the mode that a server reports, or `slave` for a replica. */
const WRONG_SERVER: Record<string, Finding> = {
  sentinel: {
    kind: 'unusable',
    problem: 'REDIS_URL points at a Sentinel, which stores nothing.',
    fix: 'Write it as redis+sentinel://host:26379/name.',
  },
  cluster: {
    kind: 'unusable',
    problem: 'REDIS_URL points at one node of a Cluster.',
    fix: 'Start it with redis+cluster://.',
  },
  slave: {
    kind: 'unusable',
    problem: 'REDIS_URL points at a replica, which cannot store games.',
    fix: 'Point it at the primary.',
  },
};

/** Each with its fix. The `volatile-*` policies take only keys with a TTL, which no game has. */
const EVICTING: readonly (readonly [policy: RegExp, fix: string])[] = [
  [/^allkeys/, 'Set "maxmemory-policy noeviction" in its configuration.'],
  // Despite its name, Upstash's policy goes on to keys without a TTL.
  [/^optimistic-volatile$/, "Turn off Eviction in the database's settings at Upstash."],
  [/^(eviction|cache_mode)$/, 'Start Dragonfly without --cache_mode.'],
];

/** What could cost games on a connected Redis, or on any primary of a Cluster. Never rejects. */
export async function checkRedisHealth(redis: Redis | Cluster): Promise<Finding[]> {
  if (!(redis instanceof Cluster)) return checkServer(redis, 'Redis', false);
  const checks = redis
    .nodes('master')
    .map((node) => checkServer(node, `Redis at ${node.options.host}:${node.options.port}`, true));
  if (checks.length === 0) return [unchecked('Redis', 'no primary is connected')];
  return (await Promise.all(checks)).flat();
}

/** Relies on INFO, because hosted Redis often forbids CONFIG. */
async function checkServer(server: Redis, name: string, inCluster: boolean): Promise<Finding[]> {
  let info: string;
  try {
    info = await server.info();
  } catch (error) {
    return [unchecked(name, messageOf(error))];
  }
  const field = (key: string): string => new RegExp(`^${key}:(.*)$`, 'm').exec(info)?.[1] ?? '';
  const mode = field('redis_mode') || field('server_mode');
  const findings = [
    inCluster ? undefined : (WRONG_SERVER[mode] ?? WRONG_SERVER[field('role')]),
    eviction(field('cache_mode') === 'cache' ? 'cache_mode' : field('maxmemory_policy'), name),
    field('aof_enabled') === '0' ? await persistence(server, name) : undefined,
  ];
  return findings.filter((finding) => finding !== undefined);
}

function unchecked(name: string, reason: string): Finding {
  return {
    kind: 'risk',
    problem: `${name} could not be checked for eviction and persistence (${reason}).`,
    fix: 'Allow INFO, or see for yourself that it has "appendonly yes" and "maxmemory-policy noeviction".',
  };
}

function eviction(policy: string, name: string): Finding | undefined {
  const fix = EVICTING.find(([pattern]) => pattern.test(policy))?.[1];
  if (!fix) return undefined;
  const problem = `${name} may evict games and tallies when its memory is full (${policy}).`;
  return { kind: 'loss', problem, fix };
}

async function persistence(server: Redis, name: string): Promise<Finding> {
  // INFO does not tell when snapshots are taken, so that stays unknown where CONFIG is forbidden.
  const reply: unknown = await server.config('GET', 'save').catch(() => undefined);
  const schedule: unknown = Array.isArray(reply) ? reply[1] : undefined;
  const fix = 'Run "CONFIG SET appendonly yes", and set "appendonly yes" in its configuration.';
  if (schedule === '') {
    const problem = `${name} has no persistence: a restart loses every game and tally.`;
    return { kind: 'loss', problem, fix };
  }
  const loss = `all since its last snapshot${schedule ? '' : ', if it takes any'}`;
  const problem = `${name} has no append-only persistence: a crash loses ${loss}.`;
  return { kind: 'risk', problem, fix };
}
