import { FORGOTTEN } from '../games/person.ts';
import { type Clock, sleep } from '../play/clock.ts';
import { save } from '../play/save.ts';
import { getSeats, leaveSeat, putSeats } from '../play/seats.ts';
import { getTable, tableIdOf, tableKey } from '../play/table.ts';
import { erase, indexes } from '../records/filing.ts';
import { BUCKETS, type Store } from '../store/store.ts';
import { type Transaction, transact } from '../store/transaction.ts';

/** Ends a person's live games and removes them from every bucket, one document at a time. */
export async function forget(store: Store, clock: Clock, userId: string): Promise<void> {
  const index = indexes.ofPerson(userId);
  for (let bucket = 0; bucket < BUCKETS; bucket++) {
    for (;;) {
      // Live games go first, because ending one writes records.
      const seat = await transact(store, bucket, async (transaction) => {
        const seats = await transaction.unlessCorrupt(() => getSeats(transaction, userId));
        if (!seats) putSeats(transaction, userId, []);
        return seats?.[0];
      });
      const [key] = seat ? [tableKey(seat.gameId)] : await store.ranked(bucket, index, 0, 1);
      if (key === undefined) break;
      await transact(store, bucket, async (transaction) => {
        const gameId = tableIdOf(key);
        transaction.rank(index, key, undefined);
        if (gameId === undefined) erase(transaction, key);
        else await forgetInGame(transaction, gameId, userId, clock.now());
      });
      // The embedded store never waits, so without this no click would be heard until the end.
      await sleep(clock, 0);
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
  let table = await transaction.unlessCorrupt(() => getTable(transaction, gameId));
  // A corrupt game may still hold their name, and their wish outweighs keeping it.
  if (!table) transaction.delete(tableKey(gameId));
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
