import { z } from 'zod';
import { messageOf } from '../base/message-of.ts';
import { Problem } from '../base/problem.ts';
import { parseRedisUrl } from '../store/redis/url.ts';
import type { Values } from './env-file.ts';
import { explainPlaceholder } from './placeholder.ts';
import { isServiceLink } from './redis-parts.ts';
import { tokenSchema } from './token.ts';

function wholeNumber(min: number, max: number, fix: string): z.ZodType<number, string> {
  return z
    .string()
    .refine((text) => /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max, fix)
    .transform(Number);
}

function checkRedisUrl(url: string, context: z.RefinementCtx): void {
  try {
    parseRedisUrl(url);
  } catch (error) {
    context.addIssue(messageOf(error).replace(/\.$/, ''));
  }
}

function shardIdsOf(list: string): number[] {
  const ids = list.split(',').flatMap((range) => {
    const ends = range.split('-').map(Number);
    const [first, last] = [Math.min(...ends), Math.max(...ends)];
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  });
  return [...new Set(ids)];
}

const PUBLIC_URL_FIX =
  'must be the address at which players reach PORT, such as https://fours.example.com';
const MAX_SHARDS = 10_000;
const YEAR_SECONDS = 365 * 24 * 3600;
const DISCORD_ID = /^\d{17,20}$/;

function seconds(standard: number): z.ZodType<number, string | undefined> {
  const fix = `must be a whole number of seconds from 1 up to a year, such as ${standard}`;
  return wholeNumber(1, YEAR_SECONDS, fix).default(standard);
}

const settingsSchema = z.object({
  DISCORD_TOKEN: tokenSchema.optional(),
  DISCORD_CLIENT_SECRET: z.string().optional(),
  DISCORD_GUILD_ID: z
    .string()
    .regex(DISCORD_ID, "must be a server's id: right-click the server and choose Copy Server ID")
    .optional(),
  DISCORD_API_URL: z
    .url({ protocol: /^https?$/, error: 'must be an address such as http://127.0.0.1:8080/api' })
    .transform((url) => url.replace(/\/+$/, ''))
    .optional(),
  REDIS_URL: z.string().superRefine(checkRedisUrl).optional(),
  DATA_DIR: z.string().default('data'),
  ACCEPT_DATA_LOSS: z.stringbool('must be true or false').default(false),
  PREVIOUS_APPLICATION_ID: z
    .string()
    .regex(DISCORD_ID, 'must be the id of the application whose data this bot takes over')
    .optional(),
  PLAYGROUND_PORT: wholeNumber(
    0,
    65_535,
    'must be a port up to 65535, or 0 for any free one',
  ).default(4444),
  TURN_SECONDS: seconds(300),
  IDLE_SECONDS: seconds(600),
  SHARD_COUNT: wholeNumber(1, MAX_SHARDS, 'must be a whole number from 1, such as 4').optional(),
  SHARD_IDS: z
    .string()
    .regex(
      /^\d{1,5}(-\d{1,5})?(\s*,\s*\d{1,5}(-\d{1,5})?)*$/,
      'must list shards, such as 0,1 or 0-3',
    )
    .transform(shardIdsOf)
    .optional(),
  // Hosts set this themselves, some to a pipe's name, so what is no port counts as unset.
  PORT: wholeNumber(1, 65_535, 'must be a port').optional().catch(undefined),
  PUBLIC_URL: z
    .url({ protocol: /^https?$/, error: PUBLIC_URL_FIX })
    .refine((url) => !/[?#@]/.test(url) && url.length <= 200, PUBLIC_URL_FIX)
    .transform((url) => new URL(url).href.replace(/\/+$/, ''))
    .optional(),
  METRICS_PORT: wholeNumber(1, 65_535, 'must be a port from 1 to 65535, such as 9464').optional(),
  METRICS_HOST: z.string().default('127.0.0.1'),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['debug', 'info', 'warn', 'error'], 'must be debug, info, warn or error'))
    .default('info'),
  NODE_ENV: z.string().optional(),
});

export type Settings = z.infer<typeof settingsSchema>;

export const NAMES = Object.keys(settingsSchema.shape);

/** Later sources win, and an empty value is unset. */
export function merge(sources: Values[]): Values {
  const merged: Record<string, string> = {};
  for (const [name, written] of sources.flatMap((source) => Object.entries(source))) {
    const value = written?.trim();
    // Nobody chose a service's link, so it gives way to what somebody did.
    if (value && !(merged[name] && isServiceLink(value))) merged[name] = value;
  }
  return merged;
}

/** Errors never quote a value: it may be secret. */
export function parseSettings(...sources: Values[]): Settings {
  const values = merge(sources);
  const result = settingsSchema.safeParse(values);
  if (result.success) return checkPage(checkShards(result.data));
  const faults = result.error.issues.map(({ path, message }) => {
    const name = path.join('.');
    return explainPlaceholder(name, values[name]) ?? `${name} ${message}.`;
  });
  throw new Problem(faults.join('\n'));
}

function checkPage(settings: Settings): Settings {
  if (!settings.PUBLIC_URL || settings.PORT) return settings;
  throw new Problem(
    'PUBLIC_URL must come with PORT, the port that its address leads to, such as 8080.',
  );
}

function checkShards(settings: Settings): Settings {
  const { SHARD_COUNT: count, SHARD_IDS: ids = [] } = settings;
  if (ids.every((id) => id < (count ?? 0))) return settings;
  throw new Problem(
    count === undefined
      ? 'SHARD_IDS must come with SHARD_COUNT, the number of shards across all processes.'
      : `SHARD_IDS must be from 0 to ${count - 1}, because SHARD_COUNT is ${count}.`,
  );
}
