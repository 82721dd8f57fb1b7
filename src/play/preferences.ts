import { z } from 'zod';
import { withZone, zoneChangeSchema } from '../base/calendar.ts';
import { indexes } from '../records/keys.ts';
import type { DocumentKind } from '../store/document.ts';
import { bucketOf, isInOwnBucket, type Store } from '../store/store.ts';
import { Transaction, transact } from '../store/transaction.ts';

const schema = z.object({
  challenges: z.boolean().optional(),
  reminders: z.boolean().optional(),
  /** For where there is no server. Absent means UTC. */
  timezone: z.string().optional(),
  zoneChange: zoneChangeSchema.optional(),
});
export type Preferences = z.infer<typeof schema>;

/** What one person wants, in every server. Whatever is absent is on. */
export const preferencesKind: DocumentKind<Preferences> = {
  prefix: 'preferences',
  format: 1,
  schema,
  belongsAt: isInOwnBucket(/^preferences:\d+$/),
  listings: (key) => [{ ranking: indexes.ofPerson(key.split(':')[1] ?? ''), member: key }],
};

const keyOf = (userId: string): string => `preferences:${userId}`;

/** An unreadable document reads as the defaults, so that it holds up no game. */
export async function preferencesOf(store: Store, userId: string): Promise<Preferences> {
  const reads = new Transaction(store, bucketOf(userId));
  const [preferences = {}] = await reads.getAll(preferencesKind, [keyOf(userId)]);
  return preferences;
}

export function changePreferences(
  store: Store,
  userId: string,
  changes: Preferences,
  now: number,
): Promise<Preferences> {
  return transact(store, bucketOf(userId), async (transaction) => {
    const before = (await transaction.get(preferencesKind, keyOf(userId))) ?? {};
    const zone = changes.timezone && withZone(before, changes.timezone, now);
    return transaction.amend(preferencesKind, keyOf(userId), { ...changes, ...zone });
  });
}
