import type { Transaction } from '../store/transaction.ts';
import { paintDueAt } from './board.ts';
import { checkClock } from './deadline.ts';
import { clearAway, save } from './save.ts';
import { expiryOf, getTable, type Table, tableKey, wakeOf } from './table.ts';
import type { Uptime } from './uptime.ts';

const ASK_AGAIN_MS = 200;

/** Does what is due for a game: a deadline, an owed paint or its expiry. Returns what to paint. */
export async function decideWake(
  transaction: Transaction,
  id: string,
  uptime: Uptime,
  now: number,
): Promise<Table | undefined> {
  const table = await getTable(transaction, id);
  if (!table) {
    transaction.wake(tableKey(id), undefined);
    return undefined;
  }
  if (now >= expiryOf(table)) {
    await clearAway(transaction, table);
    return undefined;
  }
  const state = await checkClock(table, uptime, now, now);
  if (state !== table.state || now >= (paintDueAt(table.board) ?? Infinity)) {
    return save(transaction, table, { ...table, state }, now);
  }
  transaction.wake(tableKey(id), Math.max(wakeOf(table), now + ASK_AGAIN_MS));
  return undefined;
}
