import { Problem } from '../base/problem.ts';
import { parseRedisUrl } from '../store/redis/url.ts';
import type { Values } from './env-file.ts';
import { explainPlaceholder } from './placeholder.ts';
import {
  isServiceLink,
  REDIS_NAMES,
  redisAddressName,
  redisUrlFrom,
  repeatsUrl,
} from './redis-parts.ts';

/** Any name that is about a Redis, less the copies that Kubernetes makes of a service's link. */
export const ABOUT_REDIS =
  /^(?!.*_(SERVICE_|PORT_\d))(REDIS|VALKEY|UPSTASH_REDIS|KV_(URL|REST_API))/;
const OVER_HTTP = /^(UPSTASH_REDIS_REST|KV_REST_API)_URL$/;

export const UNVERIFIED =
  "Redis's certificate is not checked (verify=none), so whoever is on the way to it can pose as it and get its password. Use ca=FILE instead if your provider has one.";

export interface RedisChoice {
  /** Undefined for the embedded store. */
  readonly url: string | undefined;
  /** The variables that it was made from. */
  readonly used: readonly string[];
  readonly warnings: readonly string[];
  /** The variables that name a Redis, if it gave way to an embedded store that has data. */
  readonly passedOver?: readonly string[];
}

/**
 * `REDIS_URL` always counts. Other names may be another program's, so they count only while the
 * embedded store is empty. `findData` resolves with its folder if it is not.
 */
export async function chooseRedis(
  values: Values,
  file: Values,
  findData: () => Promise<string | undefined>,
): Promise<RedisChoice> {
  const names = Object.keys(values).filter((name) => ABOUT_REDIS.test(name));
  if (values.REDIS_URL) return useRedis(values.REDIS_URL, ['REDIS_URL'], names, values);
  if (names.length === 0) return { url: undefined, used: [], warnings: [] };

  const folder = await findData();
  const hasAddress = redisAddressName(values) !== undefined;
  if (hasAddress && !folder) {
    const { url, used } = redisUrlFrom(values);
    return useRedis(url, used, names, values);
  }
  if (hasAddress) return { url: undefined, used: [], warnings: [], passedOver: names };
  const warning = `Not used: ${names.join(', ')}. ${whatIsMissing(names, values)}`;
  // In our own file they were meant for us, and stopping costs nothing before the first game.
  const isMeant = (name: string): boolean => REDIS_NAMES.includes(name) || OVER_HTTP.test(name);
  if (!folder && Object.keys(file).some(isMeant)) throw new Problem(warning);
  return { url: undefined, used: [], warnings: [warning] };
}

function whatIsMissing(names: readonly string[], values: Values): string {
  const otherwise = 'To keep games in the embedded store instead, remove them.';
  if (names.some((name) => OVER_HTTP.test(name))) {
    return `Fours cannot use Redis over HTTP. Set REDIS_URL to the rediss:// address of the same database. ${otherwise}`;
  }
  if (names.every((name) => isServiceLink(values[name]))) {
    return 'Kubernetes sets that by itself, so games go in the embedded store. To use that Redis, set REDIS_URL.';
  }
  return `Nothing says where Redis is. Set REDIS_URL or REDIS_HOST. ${otherwise}`;
}

async function useRedis(
  url: string,
  used: readonly string[],
  names: readonly string[],
  values: Values,
): Promise<RedisChoice> {
  const warnings = [];
  const unused = names.filter(
    (name) => !used.includes(name) && !repeatsUrl(name, values[name] ?? '', url),
  );
  if (unused.length > 0) {
    warnings.push(
      `Not used: ${unused.join(', ')}. Redis is reached by ${used.join(', ')} alone. REDIS_URL can say all that Fours needs: see docs/redis.md.`,
    );
  }
  if (parseRedisUrl(url).tls?.rejectUnauthorized === false) warnings.push(UNVERIFIED);
  const placeholder = used.map((name) => explainPlaceholder(name, values[name])).find(Boolean);
  if (placeholder) warnings.push(...(await tryLogin(url, placeholder)));
  return { url, used, warnings };
}

/** What looks like a variable may really be the password, and only Redis can tell. */
async function tryLogin(url: string, placeholder: string): Promise<string[]> {
  const { checkRedis } = await import('./check-redis.ts');
  try {
    await checkRedis(url);
    return [];
  } catch (error) {
    if (/WRONGPASS/.test(String(error)))
      throw new Problem(`Redis refused the login. ${placeholder}`);
    return [placeholder];
  }
}
