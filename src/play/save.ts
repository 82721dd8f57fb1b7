import { addToTallies } from '../records/tally.ts';
import type { Transaction } from '../store/transaction.ts';
import { beginPaint } from './board.ts';
import { updateClaim } from './claims.ts';
import { tallyChannelOf } from './place.ts';
import { updateSeats } from './seats.ts';
import { ERRAND_RETRY_MS, putTable, type Table, tableKey } from './table.ts';

/**
 * The one way a game changes. All that follows from the change joins the same commit, and the
 * board is marked as owed a paint. Returns the table to paint.
 */
export async function save(
  transaction: Transaction,
  before: Table | undefined,
  changed: Table,
  now: number,
): Promise<Table> {
  const { game, state, place } = changed;
  const endedAt = changed.endedAt ?? (game.deadline(state) === undefined ? now : undefined);
  const errandAt = game.errand?.(state) && now + ERRAND_RETRY_MS;
  const after = { ...changed, endedAt, errandAt, board: beginPaint(changed.board, now) };
  if (state !== before?.state) {
    const earlier = before ? game.scores(before.state) : [];
    await updateSeats(transaction, before, after);
    await updateClaim(transaction, before, after);
    // A game that could never be shown is held against nobody.
    if (after.board.message) {
      await addToTallies(transaction, tallyChannelOf(place), earlier, game.scores(state));
    }
  }
  putTable(transaction, after);
  return after;
}

export async function clearAway(transaction: Transaction, table: Table): Promise<void> {
  await updateClaim(transaction, table, undefined);
  transaction.delete(tableKey(table.id));
  transaction.wake(tableKey(table.id), undefined);
}
