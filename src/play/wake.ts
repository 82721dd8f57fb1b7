import type { Transaction } from '../store/transaction.ts';
import { paintDueAt } from './board.ts';
import { checkClock } from './deadline.ts';
import { makeReminder } from './reminder.ts';
import { clearAway, save } from './save.ts';
import {
  ERRAND_RETRY_MS,
  expiryOf,
  getTable,
  putTable,
  reminderOwed,
  type Table,
  tableKey,
  wakeOf,
} from './table.ts';
import type { Uptime } from './uptime.ts';

const ASK_AGAIN_MS = 200;

export interface Woken {
  readonly table: Table;
  readonly needsPaint: boolean;
}

/** Does what is due for a game: a deadline, an owed paint, errand or reminder, or its expiry. */
export async function decideWake(
  transaction: Transaction,
  id: string,
  uptime: Uptime,
  now: number,
): Promise<Woken | undefined> {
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
    // The player may be about to see their turn for the first time.
    const isRepair =
      state === table.state &&
      now >= (table.board.repaintAt ?? Infinity) &&
      table.endedAt === undefined;
    const changed = { ...table, state: isRepair ? table.game.restartClock(state, now) : state };
    return { table: await save(transaction, table, changed, now), needsPaint: true };
  }
  if (now >= (table.errandAt ?? Infinity)) {
    putTable(transaction, { ...table, errandAt: now + ERRAND_RETRY_MS });
    return { table, needsPaint: false };
  }
  const reminder = reminderOwed(table);
  if (reminder && now >= reminder.at) makeReminder(transaction, table, reminder.turn, now);
  else transaction.wake(tableKey(id), Math.max(wakeOf(table), now + ASK_AGAIN_MS));
  return undefined;
}
