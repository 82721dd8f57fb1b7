import { ABOUT_REDIS } from './choose-redis.ts';
import type { Values } from './env-file.ts';
import { ALIASES } from './spelling.ts';

const OTHER_PROXY = /^(HTTP|ALL)_PROXY$/;
const ONLY_HTTPS = 'Discord is reached over HTTPS, so Fours reads only HTTPS_PROXY.';

/** Names that other bots have, and why Fours does not. */
const REASONS: readonly (readonly [RegExp, string])[] = [
  [
    /^(DISCORD_)?(CLIENT_(ID|SECRET)|APP(LICATION)?_ID|PUBLIC_KEY)$/,
    'The token tells Fours the application. Only an Activity needs a secret, as DISCORD_CLIENT_SECRET.',
  ],
  [/^(DATABASE|POSTGRES|MYSQL|MONGO(DB)?)_UR[IL]$/, 'Games are kept in DATA_DIR or in Redis.'],
  [/^(BOT|COMMAND)_PREFIX$/, 'Fours has slash commands only.'],
];

/**
 * A warning for what was set to no effect: any name in `.env`, and in the environment, which is
 * full of other programs' names, those that a bot might have. `known` are the settings.
 */
export function unusedNames(values: Values, file: Values, known: readonly string[]): string[] {
  const reasonFor = (name: string): string | undefined => {
    // What ends in = may be a base64 secret on a line of its own, and then the name is the secret.
    if (known.includes(name) || ABOUT_REDIS.test(name) || values[name] === '=') return undefined;
    const reason = REASONS.find(([pattern]) => pattern.test(name))?.[1];
    const intended = ALIASES[name];
    if (reason) return reason;
    if (intended && !values[intended]) return `Fours calls it ${intended}.`;
    if (!file[name] && !name.startsWith('DISCORD_')) return undefined;
    return OTHER_PROXY.test(name) ? ONLY_HTTPS : 'The settings of Fours are in .env.example.';
  };
  const byReason = new Map<string, string[]>();
  for (const name of Object.keys(values)) {
    const reason = reasonFor(name);
    if (reason) byReason.set(reason, [...(byReason.get(reason) ?? []), name]);
  }
  return [...byReason].map(([reason, names]) => `Not used: ${names.join(', ')}. ${reason}`);
}
