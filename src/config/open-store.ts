import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Logger } from 'pino';
import { messageOf } from '../base/message-of.ts';
import { Problem } from '../base/problem.ts';
import type { Store } from '../store/store.ts';
import type { Settings } from './settings.ts';

/** The playground's data is kept apart from a real bot's. */
export type Owner = 'bot' | 'playground';

const NAMESPACES = { bot: 'fours', playground: 'playground-fours' } as const;

/** LMDB locks a byte for each reader's process id. If that stays taken, lmdb-js fails with this. */
const READER_REFUSED = /reading 'address'/;

export function dataFolder(settings: Settings, owner: Owner): string {
  return resolve(settings.DATA_DIR, owner);
}

export function hasEmbeddedStore(settings: Settings, owner: Owner): boolean {
  return existsSync(join(dataFolder(settings, owner), 'store', 'data.mdb'));
}

/** Loads only the store that is used. */
export async function openStore(
  settings: Settings,
  owner: Owner,
  log: Logger,
  onLapse?: () => void,
): Promise<Store> {
  if (settings.REDIS_URL) {
    const { connectRedis } = await import('../store/redis/connection.ts');
    const { RedisStore } = await import('../store/redis/store.ts');
    return new RedisStore(await connectRedis(settings.REDIS_URL, log, onLapse), NAMESPACES[owner]);
  }
  return openEmbedded(settings, owner);
}

export async function openEmbedded(settings: Settings, owner: Owner): Promise<Store> {
  const { EmbeddedStore } = await import('../store/embedded/store.ts');
  const folder = dataFolder(settings, owner);
  const store = new EmbeddedStore(join(folder, 'store'));
  const failure = await store.read(0, ['shard:trial']).then(() => '', messageOf);
  if (!READER_REFUSED.test(failure)) return store;
  await store.close();
  throw new Problem(
    `Another container is using the store in ${folder} with the same process id as this one (${process.pid}), ` +
      'and the store tells its users apart by that id. Stop the other container, or run this inside it, ' +
      'as in "docker exec fours fours export > backup.jsonl".',
  );
}
