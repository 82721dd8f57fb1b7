import { z } from 'zod';
import { userIds } from '../games/person.ts';
import { decodeOrReport } from '../store/document.ts';
import type { Store } from '../store/store.ts';
import { Transaction } from '../store/transaction.ts';
import { Refusal } from './notices.ts';
import { bucketAt, type Place, scopeOf } from './place.ts';
import { type Table, tableKey, tableShape } from './table.ts';

export const MAX_LIVE_GAMES = 25;

/** One player's live games in one server. */
const seatsSchema = z.object({ games: z.array(z.string()) });

function seatsKey(place: Place, userId: string): string {
  return `seats:${scopeOf(place)}:${userId}`;
}

function seatedAt(table: Table | undefined): string[] {
  if (!table || table.endedAt !== undefined) return [];
  return userIds(table.game.players(table.state));
}

export async function updateSeats(
  transaction: Transaction,
  before: Table | undefined,
  after: Table,
): Promise<void> {
  const [was, is] = [seatedAt(before), seatedAt(after)];
  for (const userId of new Set([...was, ...is])) {
    if (was.includes(userId) === is.includes(userId)) continue;
    const key = seatsKey(after.place, userId);
    const held = (await transaction.get(key, seatsSchema))?.games ?? [];
    const games = is.includes(userId) ? [...held, after.id] : held.filter((id) => id !== after.id);
    if (is.includes(userId) && games.length > MAX_LIVE_GAMES) {
      throw new Refusal(
        `You already have ${MAX_LIVE_GAMES} games going here. Finish one first: \`/games\` lists them.`,
      );
    }
    if (games.length > 0) transaction.put(key, { games });
    else transaction.delete(key);
  }
}

export async function readLiveGames(
  store: Store,
  place: Place,
  userId: string,
  report: (error: unknown) => void,
): Promise<{ tables: Table[]; unreadable: number }> {
  const bucket = bucketAt(place);
  const seats = await new Transaction(store, bucket).get(seatsKey(place, userId), seatsSchema);
  const keys = (seats?.games ?? []).map(tableKey);
  const texts = await store.read(bucket, keys);
  const tables = keys.flatMap(
    (key, index) => decodeOrReport(key, texts[index], tableShape, report) ?? [],
  );
  return { tables, unreadable: keys.length - tables.length };
}
