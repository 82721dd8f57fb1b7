import { z } from 'zod';
import { zoneChangeSchema } from '../base/calendar.ts';
import { DAY_MS } from '../base/days.ts';
import { indexes } from '../records/keys.ts';
import type { DocumentKind } from '../store/document.ts';
import { bucketOf, isInOwnBucket, type Store } from '../store/store.ts';
import { Transaction, transact } from '../store/transaction.ts';

export const PACES = ['live', 'daily', 'blitz'] as const;
export type Pace = (typeof PACES)[number];
export const ORGANISERS = ['managers', 'anyone'] as const;

const nextPostSchema = z.object({
  day: z.int(),
  at: z.number(),
  /** When the first try began. Any try since may have landed. */
  triedAt: z.number().optional(),
  /** An outage cost at least one post, and this one says so. */
  isAfterGap: z.boolean().optional(),
});

export type NextPost = z.infer<typeof nextPostSchema>;

const schema = z.object({
  pace: z.enum(PACES).optional(),
  turnSeconds: z.int().positive().optional(),
  organisers: z.enum(ORGANISERS).optional(),
  /** It wins over the locale that Discord reports for the server. */
  language: z.string().optional(),
  /** A name such as `America/Sao_Paulo`, or an offset such as `-03:00`. Absent means UTC. */
  timezone: z.string().optional(),
  zoneChange: zoneChangeSchema.optional(),
  /** When the daily post goes out, in that zone. Absent means midnight. */
  hour: z.int().min(0).max(23).optional(),
  /** Role ids: pinged by open challenges, may run events, pinged before events, and held by the champion. */
  challengeRole: z.string().optional(),
  hostRole: z.string().optional(),
  eventRole: z.string().optional(),
  championRole: z.string().optional(),
  /** Where the daily puzzle is announced, and Discord's locale for the server when last heard. */
  announce: z
    .object({ channelId: z.string(), locale: z.string(), isRefused: z.boolean().optional() })
    .optional(),
  /** The last of the server's own days that had its post. */
  announcedDay: z.int().optional(),
  nextPost: nextPostSchema.optional(),
});

export type ServerSettings = z.infer<typeof schema>;

export const settingsKind: DocumentKind<ServerSettings> = {
  prefix: 'settings',
  format: 2,
  schema,
  belongsAt: isInOwnBucket(/^settings:\d+$/),
  listings: (key) => [{ ranking: indexes.settings(key.split(':')[1] ?? ''), member: key }],
  wakeAt: ({ announce, announcedDay = 0, nextPost }) =>
    announce && (nextPost?.at ?? (announcedDay + 1) * DAY_MS),
};

export function settingsKey(guildId: string): string {
  return `settings:${guildId}`;
}

/** Outside a server there are none. An unreadable document reads as none, so that it holds up no game. */
export async function settingsOf(
  store: Store,
  guildId: string | undefined,
): Promise<ServerSettings> {
  if (!guildId) return {};
  const reads = new Transaction(store, bucketOf(guildId));
  const [settings = {}] = await reads.getAll(settingsKind, [settingsKey(guildId)]);
  return settings;
}

/** Like `settingsOf`, but it also notes the server's locale, for posts that no interaction asks for. */
export async function settingsFor(
  store: Store,
  guildId: string | undefined,
  locale: string | undefined,
): Promise<ServerSettings> {
  const settings = await settingsOf(store, guildId);
  if (!guildId || !locale || (settings.announce?.locale ?? locale) === locale) return settings;
  return transact(store, bucketOf(guildId), async (transaction) => {
    const { announce } = (await transaction.get(settingsKind, settingsKey(guildId))) ?? {};
    const changes = { announce: announce && { ...announce, locale } };
    return transaction.amend(settingsKind, settingsKey(guildId), changes);
  });
}
