import { once } from 'node:events';
import { connect } from 'node:tls';
import { pino } from 'pino';
import { Problem } from '../base/problem.ts';
import { CONNECT_MS, connectRedis } from '../store/redis/connection.ts';
import { explain } from '../store/redis/errors.ts';
import { checkRedisHealth, type Finding } from '../store/redis/health.ts';
import { parseRedisUrl } from '../store/redis/url.ts';

/** What is unsafe about a Redis. Throws a `Problem`, with the cause and fix, if it is out of reach. */
export async function checkRedis(url: string): Promise<Finding[]> {
  let failure = 'Cannot reach Redis. Check that it runs, and REDIS_URL';
  const redis = await connectRedis(url, pino({ level: 'silent' }), undefined, (causeAndFix) => {
    failure = causeAndFix;
  });
  try {
    if (redis.status === 'ready') return await checkRedisHealth(redis);
    throw new Problem(`${(await sentinelTlsFailure(url)) ?? failure}.`);
  } finally {
    redis.disconnect();
  }
}

export function describeFinding({ problem, fix }: Finding): string {
  return `${problem} ${fix}`;
}

/** The cause and fix of each finding that is known to lose data. */
export function lossesAmong(findings: readonly Finding[]): string[] {
  return findings.filter(({ kind }) => kind === 'loss').map(describeFinding);
}

/** ioredis drops the reason why a handshake with a Sentinel failed, so one of our own finds it. */
async function sentinelTlsFailure(url: string): Promise<string | undefined> {
  const { topology, addresses, tls } = parseRedisUrl(url);
  if (topology !== 'sentinel' || !tls) return undefined;
  const handshakes = addresses.map(async (address) => {
    const socket = connect({ ...address, ...tls }, () => socket.end());
    socket.setTimeout(CONNECT_MS, () => socket.destroy());
    // A client certificate is refused only after the handshake, so this waits for the close.
    return once(socket.resume(), 'close').then(() => undefined, explain);
  });
  return (await Promise.all(handshakes)).find(Boolean);
}
