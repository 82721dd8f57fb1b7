// A Redis as other programs and hosts name it: by its parts, or under another name than REDIS_URL.

import { isIPv6 } from 'node:net';
import { messageOf } from '../base/message-of.ts';
import { Problem } from '../base/problem.ts';
import { parseRedisUrl } from '../store/redis/url.ts';
import type { Values } from './env-file.ts';
import { explainPlaceholder } from './placeholder.ts';
import { readSecretFile } from './secret-file.ts';

/** Each may also end in `_FILE`. Where several of one row are set, the first wins. */
const NAMES = {
  url: [
    'REDIS_URL',
    'REDIS_URI',
    'REDIS_TLS_URL',
    'REDIS_PRIVATE_URL',
    'REDISCLOUD_URL',
    'VALKEY_URL',
    'VALKEY_URI',
    'KV_URL',
  ],
  socket: ['REDIS_SOCKET'],
  host: ['REDIS_HOST', 'REDISHOST', 'REDIS_HOSTNAME', 'REDIS_ADDR', 'VALKEY_HOST'],
  port: ['REDIS_PORT', 'REDISPORT', 'VALKEY_PORT'],
  user: ['REDIS_USERNAME', 'REDIS_USER', 'REDISUSER', 'VALKEY_USERNAME'],
  password: ['REDIS_PASSWORD', 'REDISPASSWORD', 'REDIS_PASS', 'REDIS_PWD', 'VALKEY_PASSWORD'],
  db: ['REDIS_DB', 'REDIS_DATABASE', 'REDIS_DBINDEX', 'VALKEY_DB'],
  tls: ['REDIS_TLS', 'REDIS_SSL', 'REDIS_USE_TLS', 'REDIS_USE_SSL', 'VALKEY_TLS'],
} as const;
type Part = keyof typeof NAMES;
const PARTS = Object.keys(NAMES) as Part[];

const YES = /^(true|yes|on|1)$/i;
const NO = /^(false|no|off|0)$/i;
/** Laravel's sample settings, much copied, write this for no password. */
const NOTHING = 'null';

const namesOf = (part: Part): string[] => NAMES[part].flatMap((name) => [name, `${name}_FILE`]);
export const REDIS_NAMES = PARTS.flatMap(namesOf);

/** The variable that says where Redis is, if one does. */
export function redisAddressName(values: Values): string | undefined {
  return [...namesOf('url'), ...namesOf('socket'), ...namesOf('host')].find((name) => values[name]);
}

/** Kubernetes gives every pod a `NAME_PORT` like this for each service, wanted or not. */
export function isServiceLink(value = ''): boolean {
  return /^tcp:\/\/\S+:\d+$/.test(value);
}

/** The URL that the variables amount to, and the names of those that went into it. */
export function redisUrlFrom(values: Values): { url: string; used: string[] } {
  const used: string[] = [];
  const take: Take = (part, form = /^/, fix = '') => {
    const name = namesOf(part).find((each) => values[each] && !isOthersLink(each, values));
    const given = name && values[name];
    if (!given) return undefined;
    used.push(name);
    const value = name.endsWith('_FILE') ? readSecretFile(name, given) : given;
    if (!form.test(value)) throw new Problem(explainPlaceholder(name, value) ?? `${name} ${fix}.`);
    return value;
  };
  const url = take('url') ?? joinParts(take);
  try {
    parseRedisUrl(url);
  } catch (error) {
    const placeholder = used.map((name) => explainPlaceholder(name, values[name])).find(Boolean);
    throw new Problem(placeholder ?? `The address in ${used.join(', ')} ${messageOf(error)}.`);
  }
  return { url, used };
}

/** The value of a part, if it is set. `fix` says what it must be, for when it lacks the `form`. */
type Take = (part: Part, form?: RegExp, fix?: string) => string | undefined;

function joinParts(take: Take): string {
  const host =
    take('socket', /^\//, 'must be a whole path, such as /run/redis.sock') ??
    take('host', /^(\/.+|rediss?:\/\/.+|[\w.:[\]-]+)$/, 'must be a host, such as 127.0.0.1') ??
    '';
  if (host.includes('://')) return host;
  const [user, password] = [take('user'), take('password')].map((value = '') =>
    value === NOTHING ? '' : encodeURIComponent(value),
  );
  const login = user || password ? `${user}:${password}@` : '';
  const db = take('db', /^\d+$/, 'must be a database number, such as 0') ?? 0;
  if (host.startsWith('/')) return `unix://${login}${encodeURI(host)}?db=${db}`;
  const tls = take('tls', new RegExp(`${YES.source}|${NO.source}`, 'i'), 'must be true or false');
  const scheme = YES.test(tls ?? '') ? 'rediss' : 'redis';
  const address = isIPv6(host) ? `[${host}]` : host;
  if (/:\d+$/.test(address)) return `${scheme}://${login}${address}/${db}`;
  const port = take('port', /^(tcp:\/\/.+:)?\d+$/, 'must be a port, such as 6379') ?? '6379';
  return `${scheme}://${login}${address}:${port.split(':').at(-1)}/${db}`;
}

/** A link gives the port of the service called `redis`, and the host may well be another. */
function isOthersLink(name: string, values: Values): boolean {
  const link = values[name] ?? '';
  if (!name.endsWith('_PORT') || !isServiceLink(link)) return false;
  const host = values[redisAddressName(values) ?? ''] ?? '';
  return !link.includes(`//${host}:`) && `${host.split('.')[0]?.toUpperCase()}_PORT` !== name;
}

/** Whether a variable only says again what the URL does, as where a host sets both. */
export function repeatsUrl(name: string, value: string, url: string): boolean {
  const { addresses, socket, login, db, tls } = parseRedisUrl(url);
  const repeats: Record<Part, boolean> = {
    url: value === url,
    socket: value === socket,
    host: value === (socket ?? addresses[0]?.host),
    port: Number(value.split(':').at(-1)) === addresses[0]?.port,
    user: value === (login.username ?? 'default'),
    password: value === (login.password ?? NOTHING),
    db: Number(value) === db,
    tls: (tls ? YES : NO).test(value),
  };
  return PARTS.some((part) => repeats[part] && namesOf(part).includes(name));
}
