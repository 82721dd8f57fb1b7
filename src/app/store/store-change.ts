// The bot changes its store only when the host says so. No advice here deletes any data.

import { commandLine, Problem } from '../../base/problem.ts';
import { lastRedis, lastStoreFile, redisAddress } from '../../config/last-store.ts';
import { dataFolder } from '../../config/open-store.ts';
import type { Settings } from '../../config/settings.ts';
import { findEmbeddedData } from './embedded-data.ts';
import { embeddedHoldings, type Holdings, redisHoldings } from './holdings.ts';

const EXPORT = `run "${commandLine('export')} > backup.jsonl"`;
const IMPORT = `run "${commandLine('import backup.jsonl')}"`;

/** Throws a `Problem` if these settings would leave the bot's data behind. Changes nothing. */
export async function checkStoreChange(settings: Settings): Promise<void> {
  const { REDIS_URL: url } = settings;
  const last = lastRedis(settings);
  if (last === undefined) {
    if (!url || !(await findEmbeddedData(settings, 'bot'))) return;
    throw await explainTwoStores(settings, await redisHoldings(settings, url), 'REDIS_URL');
  }
  if (url && redisAddress(url) === last) return;

  const next = await (url ? redisHoldings(settings, url) : embeddedHoldings(settings));
  // With data, it may be the same Redis at a new address. One that is away is checked once it is back.
  if (url && next.documents !== 0) return;
  const now = url ? 'the settings now name another' : 'no setting names a Redis now';
  throw new Problem(
    [
      `This bot keeps its games in Redis at ${last}, but ${now}. ${next.summary}`,
      'To go on with that Redis, set REDIS_URL to it again.',
      next.documents === 0 &&
        `To move the games, set it again, ${EXPORT}, put back the present settings, and ${IMPORT}.`,
      `To leave them there and go on without them, delete the file ${lastStoreFile(settings)}, or set DATA_DIR to a new folder.`,
    ]
      .filter(Boolean)
      .join('\n'),
  );
}

/** For an embedded store that has data, beside the Redis that the variable `name` points at. */
export async function explainTwoStores(
  settings: Settings,
  redis: Holdings,
  name: string,
): Promise<Problem> {
  const embedded = await embeddedHoldings(settings);
  const keepFolder = `To go on with the folder, remove ${name}.`;
  const keepRedis = `To go on with Redis, rename the folder ${dataFolder(settings, 'bot')}, or set DATA_DIR to a new one.`;
  const choices =
    (redis.documents ?? 0) >= (embedded.documents ?? 0)
      ? [keepRedis, keepFolder]
      : [keepFolder, keepRedis];
  return new Problem(
    [
      redis.documents
        ? 'This bot has data in two places, and can use only one.'
        : `${name} is set, but this bot has data in its embedded store.`,
      embedded.summary,
      redis.summary,
      redis.documents === 0 &&
        `To move the games to Redis, remove ${name}, ${EXPORT}, set it again, and ${IMPORT}.`,
      ...choices,
      'Nothing is deleted either way.',
    ]
      .filter(Boolean)
      .join('\n'),
  );
}
