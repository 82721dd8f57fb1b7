import { Redis, type RedisOptions } from 'ioredis';

const ANSWER_MS = 1000;

/** Whether any Sentinel is replacing the primary. False without Sentinels, or if none will say. */
export async function isFailingOver(options: RedisOptions): Promise<boolean> {
  const asks = (options.sentinels ?? []).map(async ({ host, port }) => {
    const sentinel = new Redis({
      host,
      port,
      family: options.family,
      username: options.sentinelUsername,
      password: options.sentinelPassword,
      tls: options.sentinelTLS,
      connectTimeout: ANSWER_MS,
      commandTimeout: ANSWER_MS,
      enableReadyCheck: false,
      retryStrategy: null,
    }).on('error', () => {});
    try {
      const state = await sentinel.call('SENTINEL', 'MASTER', options.name ?? '');
      return JSON.stringify(state).includes('failover_in_progress');
    } catch {
      return false;
    } finally {
      sentinel.disconnect();
    }
  });
  return (await Promise.all(asks)).includes(true);
}
