import { commandLine } from '../../base/problem.ts';
import type { Values } from '../../config/env-file.ts';
import { dataFolder, type Owner } from '../../config/open-store.ts';
import { redisAddressName, redisUrlFrom } from '../../config/redis-parts.ts';
import type { Settings } from '../../config/settings.ts';
import { redisHoldings } from './holdings.ts';
import { explainTwoStores } from './store-change.ts';

/**
 * The warning for a Redis that these variables name, while games stay in the embedded store.
 * Throws a `Problem` if the bot has data in that Redis too.
 */
export async function explainPassedOver(
  names: readonly string[],
  values: Values,
  settings: Settings,
  owner: Owner,
): Promise<string> {
  const warning = `Not used: ${names.join(', ')}. The embedded store already has data, so games stay there.`;
  const url = owner === 'bot' ? urlIn(values) : undefined;
  if (!url) return warning;
  const redis = await redisHoldings(settings, url);
  if (redis.documents === undefined) return `${warning} ${redis.summary}`;
  if (redis.documents > 0) {
    throw await explainTwoStores(settings, redis, redisAddressName(values) ?? '');
  }
  return (
    `${warning} To move them to Redis: stop the bot, run "${commandLine('export')} > backup.jsonl", ` +
    `rename the folder ${dataFolder(settings, owner)}, and run "${commandLine('import backup.jsonl')}".`
  );
}

/** The variables may be another program's, in a form that Fours cannot read. */
function urlIn(values: Values): string | undefined {
  try {
    return redisUrlFrom(values).url;
  } catch {
    return undefined;
  }
}
