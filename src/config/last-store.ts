// A file in DATA_DIR names the Redis that the bot uses, so that a lost setting cannot change the
// store unnoticed. Without that file, the bot's store is the embedded one.

import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { tidy } from '../base/tidy.ts';
import { parseRedisUrl } from '../store/redis/url.ts';
import type { Settings } from './settings.ts';

export function lastStoreFile({ DATA_DIR }: Settings): string {
  return resolve(DATA_DIR, 'last-redis.txt');
}

/** Tells one Redis database from another, and holds no secret. */
export function redisAddress(url: string): string {
  const { addresses, socket, name, db } = parseRedisUrl(url);
  const hosts = addresses.map(({ host, port }) => `${host}:${port}`).sort();
  return [socket ?? hosts.join(','), name, db].filter((part) => part !== '').join('/');
}

/** The address of the Redis that was last used, or undefined for the embedded store. */
export function lastRedis(settings: Settings): string | undefined {
  try {
    return tidy(readFileSync(lastStoreFile(settings), 'utf8')) || undefined;
  } catch {
    return undefined;
  }
}

/** Records the store of these settings as the one in use. */
export function rememberStore(settings: Settings): void {
  const address = settings.REDIS_URL && redisAddress(settings.REDIS_URL);
  if (address === lastRedis(settings)) return;
  const file = lastStoreFile(settings);
  try {
    if (!address) {
      rmSync(file, { force: true });
      return;
    }
    mkdirSync(dirname(file), { recursive: true });
    // Several processes may start at once, and none must read half an address.
    const draft = `${file}.${process.pid}`;
    writeFileSync(draft, `${address}\n`);
    renameSync(draft, file);
  } catch {
    // A bot on Redis needs no disk, and where it cannot write, no embedded store can start either.
  }
}
