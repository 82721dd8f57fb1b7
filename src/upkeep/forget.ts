import { FORGOTTEN } from '../games/person.ts';
import type { Clock } from '../play/clock.ts';
import { save } from '../play/save.ts';
import { getSeats, leaveSeat } from '../play/seats.ts';
import { getTable, type Table, tableIdOf, tableKey } from '../play/table.ts';
import { erase, indexes } from '../records/filing.ts';
import { UnreadableDocument } from '../store/document.ts';
import { BUCKETS, type Store } from '../store/store.ts';
import { Transaction, transact } from '../store/transaction.ts';

/** Ends a person's live games and removes them from every bucket, one document at a time. */
export async function forget(store: Store, clock: Clock, userId: string): Promise<void> {
  const index = indexes.ofPerson(userId);
  for (let bucket = 0; bucket < BUCKETS; bucket++) {
    for (;;) {
      // Live games go first, because ending one writes records.
      const [seat] = await getSeats(new Transaction(store, bucket), userId);
      const [key] = seat ? [tableKey(seat.gameId)] : await store.ranked(bucket, index, 0, 1);
      if (key === undefined) break;
      await transact(store, bucket, async (transaction) => {
        const gameId = tableIdOf(key);
        transaction.rank(index, key, undefined);
        if (gameId === undefined) erase(transaction, key);
        else await forgetInGame(transaction, gameId, userId, clock.now());
      });
    }
  }
}

/** The boards are repainted too, so the name also leaves the chat where Discord allows it. */
async function forgetInGame(
  transaction: Transaction,
  gameId: string,
  userId: string,
  now: number,
): Promise<void> {
  let table = await readableTable(transaction, gameId);
  if (table && table.endedAt === undefined) {
    const state = table.game.quit(table.state, userId, now);
    table = await save(transaction, table, { ...table, state }, now);
  }
  if (table) {
    const state = table.game.mapPeople(table.state, (p) => (p.id === userId ? FORGOTTEN : p));
    await save(transaction, table, { ...table, state }, now);
  }
  await leaveSeat(transaction, userId, gameId);
}

/** A corrupt game may still hold their name, and their wish outweighs keeping it. */
async function readableTable(transaction: Transaction, id: string): Promise<Table | undefined> {
  try {
    return await getTable(transaction, id);
  } catch (error) {
    if (!(error instanceof UnreadableDocument) || error.isNewer) throw error;
    transaction.delete(tableKey(id));
    return undefined;
  }
}
