import { compareIds } from '../../play/ids.ts';
import { gamesPlayedBy, putLiveGames } from '../../play/live-games.ts';
import { gameIdOf } from '../../play/stored-game.ts';
import { indexes } from '../../records/keys.ts';
import { kindOf, UnreadableDocument } from '../../store/document.ts';
import { ALL, EVERY_BUCKET } from '../../store/store.ts';
import { transact } from '../../store/transaction.ts';
import type { Task } from './job.ts';
import type { JobParts } from './parts.ts';

/** Ends a person's games, and takes them out of every document that is listed under them. */
export async function forget(
  { store, kinds, time }: JobParts,
  { subject: userId, askedIn }: Task,
): Promise<void> {
  const index = indexes.ofPerson(userId);
  // A document from a newer release keeps the job waiting, but not the person's other documents.
  let unreadable: UnreadableDocument | undefined;
  const putOff = (error: unknown): void => {
    if (!(error instanceof UnreadableDocument)) throw error;
    unreadable = error;
  };
  const forgetIn = async (bucket: number, key: string): Promise<void> => {
    const gameId = gameIdOf(key);
    if (gameId && askedIn && compareIds(gameId, askedIn) > 0) return;
    const kind = kindOf(kinds, key);
    await transact(store, bucket, async (transaction) => {
      transaction.isCleanUp = true;
      transaction.rank(index, key, undefined);
      if (kind.forget) await kind.forget(transaction, key, userId, time.now());
      else await transaction.erase(kind, key);
    });
  };
  const clearBucket = async (bucket: number): Promise<void> => {
    const live = await transact(store, bucket, async (transaction) => {
      const readable = await transaction.unlessCorrupt(() => gamesPlayedBy(transaction, userId));
      if (!readable) putLiveGames(transaction, userId, []);
      return readable ?? [];
    });
    // Live games go first, because ending one writes records.
    for (const key of live) await forgetIn(bucket, key).catch(putOff);
    const listed = new Set(await store.ranked(bucket, index, 0, ALL));
    for (const key of listed) await forgetIn(bucket, key).catch(putOff);
    if (listed.size === 0) return;
    // Their name may have been copied meanwhile, as onto the podium of a season that closed.
    for (const key of await store.ranked(bucket, index, 0, ALL))
      if (!listed.has(key)) await forgetIn(bucket, key).catch(putOff);
  };
  await Promise.all(EVERY_BUCKET.map(clearBucket));
  if (unreadable) throw unreadable;
}
