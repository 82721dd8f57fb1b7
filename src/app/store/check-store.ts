// What the start asks of the bot's store. `doctor` and `setup` ask the same.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { Problem } from '../../base/problem.ts';
import { lastRedis, redisAddress, rememberStore } from '../../config/last-store.ts';
import { refuseLoss } from '../../config/loss.ts';
import { dataFolder, hasEmbeddedStore } from '../../config/open-store.ts';
import type { Settings } from '../../config/settings.ts';
import { explainWipedDisk } from '../../config/wiped-disk.ts';
import type { Store } from '../../store/store.ts';
import { checkStoreChange } from './store-change.ts';

const ASK_AGAIN_MS = 200;

/**
 * Throws a `Problem` if the bot must not start on this store.
 * Resolves with false if Redis is out of reach, so that some checks are still to be made.
 */
export async function checkStore(settings: Settings): Promise<boolean> {
  await checkStoreChange(settings);
  const url = settings.REDIS_URL;
  const wiped = explainWipedDisk(settings);
  if (wiped) refuseLoss([wiped], settings);
  if (!url) return true;
  const { checkRedis, lossesAmong } = await import('../../config/check-redis.ts');
  const findings = await checkRedis(url).catch(() => undefined);
  refuseLoss(lossesAmong(findings ?? []), settings);
  return findings?.every(({ kind }) => kind !== 'unusable') ?? false;
}

/** Makes the checks once Redis answers. Resolves with their refusal, and never if they pass. */
export async function checkStoreLater(
  store: Store,
  settings: Settings,
  log: Logger,
): Promise<Problem> {
  for (let pause = ASK_AGAIN_MS; ; await sleep(pause, undefined, { ref: false })) {
    if (!(await store.read(0, ['shard:trial']).catch(() => undefined))) continue;
    try {
      if (await checkStore(settings)) break;
    } catch (error) {
      if (error instanceof Problem) return error;
    }
    // It answers but is of no use, as a replica is, and each check costs a connection.
    pause *= 2;
  }
  adoptStore(settings, log);
  return new Promise(() => {});
}

/** Records a store that has passed the checks as the one in use, and logs what is new about it. */
export function adoptStore(settings: Settings, log: Logger): void {
  const last = lastRedis(settings);
  const next = settings.REDIS_URL && redisAddress(settings.REDIS_URL);
  if (last && next !== last) log.warn(`Games now come from Redis at ${next}, no longer ${last}.`);
  if (!next && !hasEmbeddedStore(settings, 'bot')) {
    log.info(`Starting a new, empty store in ${dataFolder(settings, 'bot')}`);
  }
  rememberStore(settings);
}
