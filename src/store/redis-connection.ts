import { once } from 'node:events';
import { Redis } from 'ioredis';
import type { Logger } from 'pino';

const FIRST_CONNECTION_MS = 3000;

/** Commands fail fast and are never sent again unasked: a click must be answered within 3 seconds. */
const FAIL_FAST = {
  commandTimeout: 1000,
  enableOfflineQueue: false,
  autoResendUnfulfilledCommands: false,
  maxRetriesPerRequest: 0,
} as const;

/** Resolves when connected or when the first try has failed, and keeps trying either way. */
export async function connectRedis(url: string, log: Logger): Promise<Redis> {
  const redis = new Redis(url, {
    ...FAIL_FAST,
    retryStrategy: (tries) => Math.min(tries * 100, 1000),
  });
  let lastTrouble: string | undefined;
  redis.on('error', (error: Error) => {
    if (error.message === lastTrouble) return;
    lastTrouble = error.message;
    log.error(`Cannot reach Redis (${error.message}). Check REDIS_URL; still trying.`);
  });
  redis.on('ready', () => {
    lastTrouble = undefined;
    log.info('Connected to Redis');
  });
  await once(redis, 'ready', { signal: AbortSignal.timeout(FIRST_CONNECTION_MS) }).catch(() => {});
  return redis;
}
