import type { ChatGame } from '../../discord/boards/chat-game.ts';
import type { ChatParts } from '../../discord/boards/parts.ts';
import { bucketAt, scopeOf } from '../../play/place.ts';
import type { RecordKinds } from '../../records/documents.ts';
import { keys } from '../../records/keys.ts';
import { NEWCOMER } from '../../records/rating.ts';
import { Transaction } from '../../store/transaction.ts';
import { userIds } from '../../ui/person.ts';
import { formatOf } from './formats/index.ts';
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
  }: Pick<ChatParts, 'store' | 'messages' | 'uiFor'> & { records: RecordKinds },
  { state, place, chat, language }: ChatGame,
): Promise<Action> {
  const { entrants, mayMakeThread, terms, format, name } = state as Tournament;
  const ids = userIds(entrants.map(({ person }) => person));
  const recordKeys = ids.map((id) => keys.record(scopeOf(place), id));
  const found = await new Transaction(store, bucketAt(place)).getAll(records.record, recordKeys);
  const ratings = ids.map(
    (id, at) => [id, (found[at]?.duels[PLAYED]?.rating ?? NEWCOMER).rating] as const,
  );
  const title = name ?? uiFor(language).t('tournament.threadName');
  const isSlow = terms.isDaily || formatOf({ format }).isSelfPaced;
  const threadId =
    mayMakeThread && chat.message
      ? await messages.makeThread(place.channelId, chat.message.id, title, isSlow)
      : undefined;
  return { type: 'begin', ratings: Object.fromEntries(ratings), threadId };
}
