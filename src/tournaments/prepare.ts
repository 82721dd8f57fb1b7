import { bucketAt, scopeOf } from '../play/place.ts';
import type { PlayParts } from '../play/play.ts';
import type { StoredGame } from '../play/stored-game.ts';
import type { RecordKinds } from '../records/documents.ts';
import { keys } from '../records/keys.ts';
import { NEWCOMER } from '../records/rating.ts';
import { Transaction } from '../store/transaction.ts';
import { userIds } from '../ui/person.ts';
import { PLAYED } from './games.ts';
import type { Tournament } from './state.ts';
import type { Action } from './step.ts';

/** Reads the seeding and makes the thread, which is all that a start needs from outside. */
export async function prepareStart(
  {
    store,
    messages,
    uiFor,
    records,
  }: Pick<PlayParts, 'store' | 'messages' | 'uiFor'> & { records: RecordKinds },
  { state, place, board, language }: StoredGame,
): Promise<Action> {
  const { entrants, mayMakeThread, terms } = state as Tournament;
  const ids = userIds(entrants.map(({ person }) => person));
  const recordKeys = ids.map((id) => keys.record(scopeOf(place), id));
  const found = await new Transaction(store, bucketAt(place)).getAll(records.record, recordKeys);
  const ratings = ids.map(
    (id, at) => [id, (found[at]?.form[PLAYED]?.rating ?? NEWCOMER).rating] as const,
  );
  const name = uiFor(language).t('tournament.threadName');
  const threadId =
    mayMakeThread && board.message
      ? await messages.makeThread(place.channelId, board.message.id, name, terms.isDaily)
      : undefined;
  return { type: 'begin', ratings: Object.fromEntries(ratings), threadId };
}
