// Discord tells an Activity its channel, but not which button launched it. So that is stored.

import { z } from 'zod';
import type { Time } from '../../base/time.ts';
import { bucketAt, type Place } from '../../play/place.ts';
import { indexes } from '../../records/keys.ts';
import type { DocumentKind } from '../../store/document.ts';
import type { Due, Store } from '../../store/store.ts';
import { type Transaction, transact } from '../../store/transaction.ts';

/** Time enough to read Discord's request for consent. */
const LAUNCH_LIFE_MS = 5 * 60_000;

const schema = z.object({ gameId: z.string(), expiresAt: z.number() });

/** The game that one person last asked to open in one channel. */
export const launchKind: DocumentKind<z.infer<typeof schema>> = {
  prefix: 'launch',
  format: 1,
  schema,
  isLeftOutOfBackups: true,
  listings: (key) => [{ ranking: indexes.ofPerson(key.split(':')[1] ?? ''), member: key }],
  wakeAt: ({ expiresAt }) => expiresAt,
};

interface Parts {
  readonly store: Store;
  readonly time: Time;
}

const keyOf = (userId: string, { channelId }: Place): string => `launch:${userId}:${channelId}`;

export function rememberLaunch(
  { store, time }: Parts,
  userId: string,
  place: Place,
  gameId: string,
): Promise<void> {
  const launch = { gameId, expiresAt: time.now() + LAUNCH_LIFE_MS };
  return transact(store, bucketAt(place), async (transaction) =>
    transaction.put(launchKind, keyOf(userId, place), launch),
  );
}

export async function launchedGameId(
  transaction: Transaction,
  userId: string,
  place: Place,
  now: number,
): Promise<string | undefined> {
  const [launch] = await transaction.getAll(launchKind, [keyOf(userId, place)]);
  return launch && now < launch.expiresAt ? launch.gameId : undefined;
}

export function expireLaunch({ store, time }: Parts, { bucket, key }: Due): Promise<void> {
  return transact(store, bucket, async (transaction) => {
    const launch = await transaction.unlessCorrupt(() => transaction.get(launchKind, key));
    // They may have launched again since this came due.
    if (!launch || launch.expiresAt <= time.now()) transaction.delete(launchKind, key);
  });
}
