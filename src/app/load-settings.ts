import { chooseRedis } from '../config/choose-redis.ts';
import { readEnvFile, type Values } from '../config/env-file.ts';
import { lastRedis } from '../config/last-store.ts';
import { createLog } from '../config/log.ts';
import type { Owner } from '../config/open-store.ts';
import { explainPlaceholder } from '../config/placeholder.ts';
import { readSecretFile } from '../config/secret-file.ts';
import { merge, NAMES, parseSettings, type Settings } from '../config/settings.ts';
import { checkSpelling } from '../config/spelling.ts';
import { unusedNames } from '../config/unused.ts';
import { useProxy } from '../discord/proxy.ts';
import { findEmbeddedData } from './store/embedded-data.ts';

const PROXY_NAMES = ['HTTPS_PROXY', 'NO_PROXY'];
const TOKEN_FILE = 'DISCORD_TOKEN_FILE';

/**
 * From `.env` in the working folder, and from the environment. Takes up the proxy, and logs what has no effect.
 * `withoutToken` is whose store will be opened if there is no token.
 */
export async function loadSettings(withoutToken: Owner = 'bot'): Promise<Settings> {
  const { settings, warnings, madeFrom } = await readSettings(withoutToken);
  const log = createLog(settings);
  for (const warning of warnings) log.warn(warning);
  if (madeFrom.length > 0) log.info(`REDIS_URL is made from ${madeFrom.join(', ')}`);
  return settings;
}

/** As `loadSettings`, but logs nothing. `madeFrom` are the variables that stand in for REDIS_URL. */
export async function readSettings(
  withoutToken: Owner = 'bot',
): Promise<{ settings: Settings; warnings: string[]; madeFrom: readonly string[] }> {
  const file = readEnvFile();
  const { values, warnings } = withTokenFile(merge([file, process.env]));
  checkSpelling(values, file, NAMES);
  useProxy(values);
  const given = parseSettings(values);
  const owner = given.DISCORD_TOKEN ? 'bot' : withoutToken;
  // Once the bot has moved to Redis, what it left in its folder has no say.
  const hasMoved = owner === 'bot' && lastRedis(given) !== undefined;
  const redis = await chooseRedis(values, file, async () =>
    hasMoved ? undefined : findEmbeddedData(given, owner),
  );
  if (redis.passedOver) {
    const { explainPassedOver } = await import('./store/passed-over.ts');
    warnings.push(await explainPassedOver(redis.passedOver, values, given, owner));
  }

  warnings.push(
    ...redis.warnings,
    ...unusedNames(values, file, [...NAMES, ...PROXY_NAMES, TOKEN_FILE]),
  );
  if (values.PORT && !given.PORT) warnings.push('Not used: PORT. It must be from 1 to 65535.');
  // A folder of that very name may hold games by now, so this cannot stop the start.
  const placeholder = explainPlaceholder('DATA_DIR', values.DATA_DIR);
  if (placeholder) warnings.push(placeholder);
  const settings = { ...given, REDIS_URL: redis.url };
  return { settings, warnings, madeFrom: given.REDIS_URL ? [] : redis.used };
}

function withTokenFile(values: Values): { values: Values; warnings: string[] } {
  const path = values[TOKEN_FILE];
  if (!path) return { values, warnings: [] };
  if (values.DISCORD_TOKEN) {
    return { values, warnings: [`Not used: ${TOKEN_FILE}. DISCORD_TOKEN is set, and wins.`] };
  }
  return { values: { ...values, DISCORD_TOKEN: readSecretFile(TOKEN_FILE, path) }, warnings: [] };
}
