// Without intents, no event says that the bot has left a server. So it tracks the servers where it
// has played, compares them daily with those that it is in, and erases a server a month after it left.

import { z } from 'zod';
import { DAY_MS } from '../../base/days.ts';
import { sleep } from '../../base/time.ts';
import type { Listener } from '../../play/listeners.ts';
import type { Place } from '../../play/place.ts';
import { indexes } from '../../records/keys.ts';
import type { DocumentKind } from '../../store/document.ts';
import { ALL, BUCKETS, isInOwnBucket } from '../../store/store.ts';
import { type Transaction, transact } from '../../store/transaction.ts';
import { schedule } from './job.ts';
import type { JobParts } from './parts.ts';

const KEEP_AFTER_REMOVAL_MS = 30 * DAY_MS;
const BATCH = 250;
const SERVERS = 'servers';

export const serverKind: DocumentKind<{ missingSince?: number }> = {
  prefix: 'server',
  format: 1,
  schema: z.object({ missingSince: z.number().optional() }),
  belongsAt: isInOwnBucket(/^server:\d+$/),
  listings: (key) => [{ ranking: SERVERS, member: key.slice('server:'.length) }],
};

const keyOf = (guildId: string): string => `server:${guildId}`;

/** Call it with whatever first stores a server's data, or that data would outlive the bot's removal. */
export async function trackServer(
  transaction: Transaction,
  { guildId, bot }: Place,
  now: number,
): Promise<void> {
  if (!guildId) return;
  await transaction.unlessCorrupt(async () => {
    const server = await transaction.get(serverKind, keyOf(guildId));
    // A server can have the commands without the bot, and only Discord can tell which this is.
    if (!server && bot !== 'absent')
      schedule(transaction, { type: 'trackServer', subject: guildId }, now);
    // People still play here, so the month starts again.
    if (server?.missingSince !== undefined) transaction.put(serverKind, keyOf(guildId), {});
  });
}

export const trackServers: Listener = {
  onStarted: (transaction, { place }, now) => trackServer(transaction, place, now),
};

export async function trackIfMember(
  parts: JobParts,
  bucket: number,
  guildId: string,
): Promise<void> {
  if (!(await parts.isInServer(guildId))) return;
  await transact(parts.store, bucket, async (transaction) =>
    transaction.put(serverKind, keyOf(guildId), {}),
  );
}

export async function pruneServers(parts: JobParts): Promise<void> {
  const { store, time, log } = parts;
  const present = await parts.listServers();
  for (let bucket = 0; bucket < BUCKETS; bucket++) {
    const servers = await store.ranked(bucket, SERVERS, 0, ALL);
    while (servers.length > 0) {
      const batch = servers.splice(0, BATCH);
      await transact(store, bucket, async (transaction) => {
        transaction.isCleanUp = true;
        await transaction.load(batch.map(keyOf));
        for (const id of batch) {
          await prune(transaction, id, present.has(id), time.now()).catch((error: unknown) =>
            log.error(error),
          );
        }
      });
      // Reading the embedded store never waits, so without this no click would be heard meanwhile.
      await sleep(time, 0);
    }
  }
}

async function prune(
  transaction: Transaction,
  guildId: string,
  isPresent: boolean,
  now: number,
): Promise<void> {
  const key = keyOf(guildId);
  const { missingSince } = (await transaction.get(serverKind, key)) ?? {};
  if (isPresent) {
    if (missingSince !== undefined) transaction.put(serverKind, key, {});
  } else if (missingSince === undefined) {
    transaction.put(serverKind, key, { missingSince: now });
  } else if (now - missingSince >= KEEP_AFTER_REMOVAL_MS) {
    // Its games have long since run out and expired.
    for (const subject of [
      indexes.tallies(guildId),
      indexes.records(guildId),
      indexes.settings(guildId),
    ]) {
      schedule(transaction, { type: 'erase', subject }, now);
    }
    transaction.delete(serverKind, key);
  }
}
