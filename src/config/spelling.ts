import { closest, distance } from 'fastest-levenshtein';
import { Problem } from '../base/problem.ts';
import type { Values } from './env-file.ts';
import { REDIS_NAMES } from './redis-parts.ts';

/** What other bots call the same settings. */
export const ALIASES: Readonly<Record<string, string>> = {
  TOKEN: 'DISCORD_TOKEN',
  BOT_TOKEN: 'DISCORD_TOKEN',
  DISCORD_BOT_TOKEN: 'DISCORD_TOKEN',
  GUILD_ID: 'DISCORD_GUILD_ID',
};

/** Throws a `Problem` at a name that was probably meant for a setting which is unset. */
export function checkSpelling(values: Values, file: Values, known: readonly string[]): void {
  // The environment is full of other programs' names, so only ours are checked there.
  const ours = Object.keys(values).filter((name) => file[name] || name.startsWith('DISCORD'));
  for (const name of ours) {
    const intended = intendedName(name, known);
    if (intended && !values[intended]) {
      throw new Problem(
        `${name} is not a setting. Did you mean ${intended}? Rename it or remove it.`,
      );
    }
  }
}

/** The setting that an unknown name was probably meant to be. */
function intendedName(name: string, known: readonly string[]): string | undefined {
  if (known.includes(name) || REDIS_NAMES.includes(name)) return undefined;
  // Too many real names, such as HOST, are two letters away from PORT.
  const nearest = closest(
    name,
    known.filter((setting) => setting !== 'PORT'),
  );
  return ALIASES[name] ?? (distance(name, nearest) <= 2 ? nearest : undefined);
}
