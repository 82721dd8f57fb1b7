import { once } from 'node:events';
import { isIP } from 'node:net';
import { Cluster, Redis, type RedisOptions } from 'ioredis';
import type { Logger } from 'pino';
import { explain } from './errors.ts';
import { checkRedisHealth } from './health.ts';
import { NO_PUB_SUB } from './pub-sub.ts';
import { REPLICA_WARNING } from './replicas.ts';
import { parseRedisUrl, type RedisTarget } from './url.ts';

export const CONNECT_MS = 3000;
const ANSWER_MS = 1000;
const CLUSTER_REFRESH_MS = 2000;

/** Events of our own, which mean the same on every topology. ioredis's `ready` does not. */
const SERVER_READY = 'server ready';
const ALL_READY = 'all primaries ready';

type Route = Omit<RedisOptions, 'replyMapping'>;

/** Commands fail fast and are never sent again unasked: a click must be answered within 3 seconds. */
const FAIL_FAST = {
  commandTimeout: ANSWER_MS,
  // A frozen server keeps its sockets open, and only a new connection finds its replacement.
  socketTimeout: ANSWER_MS,
  connectTimeout: CONNECT_MS,
  disconnectTimeout: 200,
  enableOfflineQueue: false,
  autoResendUnfulfilledCommands: false,
  maxRetriesPerRequest: 0,
  // These would let a server stretch the timeouts to 10 seconds.
  maintNotifications: 'disabled',
} as const;

/**
 * Resolves when connected or when the first try has failed, and keeps trying either way.
 * Warns of unsafe settings once it first connects, and reports each error once an outage.
 */
export async function connectRedis(
  url: string,
  log: Logger,
  onDisconnect: () => void = () => {},
  onError = (causeAndFix: string): void => log.error(`${causeAndFix}; still trying.`),
): Promise<Redis | Cluster> {
  const target = parseRedisUrl(url);
  const redis = target.topology === 'cluster' ? openCluster(target) : openPrimary(target);
  const reportedByNode = new Map<string | undefined, Set<string>>();
  const report = (error: Error, node?: string): void => {
    const text = explain(error, node);
    const reported = reportedByNode.get(node) ?? new Set();
    if (!text || reported.has(text)) return;
    reportedByNode.set(node, reported.add(text));
    onError(text);
  };
  for (const event of ['error', 'sentinelError', 'node error']) redis.on(event, report);
  redis.on(SERVER_READY, (server: Redis, node?: string) => {
    reportedByNode.delete(node);
    server.once('close', onDisconnect);
  });
  redis.on(REPLICA_WARNING, (warning: string) => log.warn(warning));
  redis.on(NO_PUB_SUB, (notice: string) => log.info(notice));
  redis.on(ALL_READY, () => {
    reportedByNode.delete(undefined);
    log.info('Connected to Redis');
  });
  const checked = new Promise((resolve) => redis.once(ALL_READY, resolve)).then(async () => {
    for (const { problem, fix } of await checkRedisHealth(redis)) log.warn(`${problem} ${fix}`);
  });
  // `once` rejects on an error or the timeout, which end the first try as a close does.
  const failed = once(redis, 'close', { signal: AbortSignal.timeout(CONNECT_MS) }).catch(() => {});
  await Promise.race([checked, failed]);
  return redis;
}

function retryDelay(tries: number): number {
  return Math.min(tries * 100, 1000);
}

/** Connects to one primary: the server in the URL, or the one that the Sentinels name. */
function openPrimary(target: RedisTarget): Redis {
  const redis = new Redis({
    ...FAIL_FAST,
    ...target.login,
    ...(target.topology === 'sentinel' ? throughSentinels(target) : directly(target)),
    db: target.db,
    family: target.family,
    retryStrategy: retryDelay,
    // The primary has become a replica, and its name may now lead to the new one.
    reconnectOnError: (error) => error.message.includes('READONLY'),
  });
  redis.on('error', (error: Error & { command?: { name: string } }) => {
    // ioredis would carry on in database 0.
    if (error.command?.name === 'select') redis.disconnect(true);
  });
  redis.on('ready', () => {
    redis.emit(SERVER_READY, redis);
    redis.emit(ALL_READY);
  });
  return redis;
}

function directly({ addresses: [address], socket, tls }: RedisTarget): Route {
  if (!address) return { path: socket };
  const { host, port } = address;
  // Node sends no SNI unless told to, and hosted Redis often routes by it.
  const servername = tls?.servername ?? (isIP(host) ? undefined : host);
  return { host, port, tls: tls && { ...tls, servername } };
}

function throughSentinels({ name, addresses, sentinelLogin, tls }: RedisTarget): Route {
  return {
    name,
    sentinels: addresses,
    sentinelUsername: sentinelLogin.username,
    sentinelPassword: sentinelLogin.password,
    sentinelCommandTimeout: ANSWER_MS,
    sentinelRetryStrategy: retryDelay,
    sentinelReconnectStrategy: retryDelay,
    // A replaced primary goes on taking writes for a while, and all of them are then thrown away.
    failoverDetector: true,
    tls,
    sentinelTLS: tls,
    enableTLSForSentinelMode: tls !== undefined,
  };
}

function openCluster({ addresses, login, tls, family }: RedisTarget): Cluster {
  const cluster = new Cluster(addresses, {
    redisOptions: { ...FAIL_FAST, ...login, tls, family },
    clusterRetryStrategy: retryDelay,
    enableOfflineQueue: false,
    // Anything but 0 sends a command again when its connection closes, even if it was applied.
    retryDelayOnFailover: 0,
    retryDelayOnClusterDown: 0,
    maxRedirections: 6,
    slotsRefreshInterval: CLUSTER_REFRESH_MS,
    // The check hides a broken Cluster behind silent retries. Without it, commands say CLUSTERDOWN.
    enableReadyCheck: false,
    // Names stay names, because certificates are checked against them.
    dnsLookup: (host, done) => done(null, host),
  });
  let isAllReady = false;
  const announceIfAllReady = (): void => {
    const primaries = cluster.nodes('master');
    if (isAllReady || cluster.status !== 'ready' || primaries.length === 0) return;
    isAllReady = primaries.every((node) => node.status === 'ready');
    if (isAllReady) cluster.emit(ALL_READY);
  };
  cluster.on('+node', (node: Redis) => {
    // A redirection can arrive after closing, and a new connection would keep the process alive.
    if (cluster.status === 'disconnecting' || cluster.status === 'end') return;
    node.once('ready', () => {
      node.once('close', () => {
        isAllReady = false;
      });
      cluster.emit(SERVER_READY, node, `${node.options.host}:${node.options.port}`);
      announceIfAllReady();
    });
    // Left alone, a node connects on its first command, which it queues, and refuses the next ones.
    node.connect().catch(() => {});
  });
  return cluster.on('ready', announceIfAllReady).on('refresh', announceIfAllReady);
}
