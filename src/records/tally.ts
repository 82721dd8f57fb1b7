import { z } from 'zod';
import type { Score, Tally } from '../games/game.ts';
import { decodeOrReport } from '../store/document.ts';
import { bucketOf, type Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import { addCounts, countsSchema } from './counts.ts';
import { file, keys, rankings } from './filing.ts';

/** One player's totals in one tally of one channel. */
export const tallySchema = z.object({ name: z.string(), counts: countsSchema });

export interface Standing extends z.infer<typeof tallySchema> {
  readonly userId: string;
}

export interface Venue {
  readonly scope: string;
  /** A thread's parent, not the thread. */
  readonly channelId: string;
}

export async function addToTally(
  transaction: Transaction,
  { scope, channelId }: Venue,
  { player, tally, counts }: Score,
): Promise<void> {
  const key = keys.tally(scope, channelId, tally.name, player.id);
  const total = addCounts((await transaction.get(key, tallySchema))?.counts, counts);
  file(transaction, key, { name: player.name, counts: total }, [tally.rank(total)]);
}

export interface StandingsQuery extends Venue {
  readonly tally: Tally;
  readonly size: number;
  readonly viewerId: string;
}

/** The leaders, and the viewer if they have played but are not among them. */
export async function readStandings(
  store: Store,
  { scope, channelId, tally, size, viewerId }: StandingsQuery,
  report: (error: unknown) => void,
): Promise<{ leaders: Standing[]; viewer?: Standing }> {
  const bucket = bucketOf(scope);
  const keyOf = (userId: string): string => keys.tally(scope, channelId, tally.name, userId);
  const leaderIds = await store.ranked(bucket, rankings.standings(channelId, tally.name), 0, size);
  const ids = [...new Set([...leaderIds, viewerId])];
  const texts = await store.read(bucket, ids.map(keyOf));
  const standings = ids.flatMap((userId, index) => {
    const stored = decodeOrReport(keyOf(userId), texts[index], tallySchema, report);
    return stored ? [{ userId, ...stored }] : [];
  });
  return {
    leaders: standings.filter(({ userId }) => leaderIds.includes(userId)),
    viewer: standings.find(({ userId }) => !leaderIds.includes(userId)),
  };
}
