import { preferencesOf } from '../../play/preferences.ts';
import type { Due } from '../../store/store.ts';
import { type Transaction, transact } from '../../store/transaction.ts';
import type { Screen } from '../../ui/screen.ts';
import { type ChatGame, linkToGame } from '../boards/chat-game.ts';
import { isAlive, withNewWarning } from '../boards/chat-state.ts';
import type { ChatParts } from '../boards/parts.ts';
import type { Delivery } from '../delivery.ts';
import { NONCE_LIFE_MS } from '../delivery.ts';
import { reminderKind, type StoredReminder } from './reminder.ts';

/** Doubled after each try, so the last comes after about four hours. */
const RETRY_MS = 8000;
const MAX_TRIES = 12;

interface Request {
  readonly reminder: StoredReminder;
  send(): Promise<Delivery>;
}

/** Posts each reminder once, since an edit notifies nobody, and deletes it when its turn is past. */
export async function wakeReminder(parts: ChatParts, { bucket, key }: Due): Promise<void> {
  const { store, games, time } = parts;
  const request = await transact(store, bucket, (transaction) =>
    beginRequest(parts, transaction, key),
  );
  const delivery = await request?.send();
  if (!request || !delivery || delivery.status === 'failed') return;
  const reminder = { ...request.reminder, tries: 0, busyUntil: undefined };
  await transact(store, bucket, async (transaction) => {
    if (reminder.messageId) return transaction.delete(reminderKind, key);
    // It wakes again at once, because the player may have moved while it was being posted.
    if (delivery.status === 'shown') {
      return transaction.put(reminderKind, key, { ...reminder, messageId: delivery.messageId });
    }
    if (delivery.status !== 'unreachable' || reminder.place.bot)
      return transaction.delete(reminderKind, key);
    // Discord keeps the bot out after all. A token sends this reminder, and the board warns of the rest.
    const place = { ...reminder.place, bot: 'hidden' } as const;
    transaction.put(reminderKind, key, { ...reminder, place });
    const game = await games.get(transaction, reminder.gameId);
    if (game)
      games.put(transaction, { ...game, place, chat: withNewWarning(game.chat, time.now()) });
  });
}

/** Commits to the next request, so that no other process makes it too. */
async function beginRequest(
  parts: ChatParts,
  transaction: Transaction,
  key: string,
): Promise<Request | undefined> {
  const now = parts.time.now();
  const reminder = await transaction.get(reminderKind, key);
  if (!reminder || now < (reminder.busyUntil ?? 0)) {
    transaction.wake(key, reminder?.busyUntil);
    return undefined;
  }
  const game = await parts.games.get(transaction, reminder.gameId);
  const screen = game && screenOf(parts, game, reminder.turn);
  if (screen && reminder.messageId) {
    transaction.wake(key, undefined);
    return undefined;
  }

  const userId = reminder.tries === 0 ? screen?.mentions?.[0] : undefined;
  const isWanted = !userId || (await preferencesOf(parts.store, userId)).reminders !== false;
  const request =
    isWanted && reminder.tries < MAX_TRIES ? requestFor(parts, reminder, game, screen) : undefined;
  const busy = { tries: reminder.tries + 1, busyUntil: now + RETRY_MS * 2 ** reminder.tries };
  transaction.put(reminderKind, key, request && { ...request.reminder, ...busy });
  return request;
}

function requestFor(
  parts: ChatParts,
  reminder: StoredReminder,
  game: ChatGame | undefined,
  screen: Screen | undefined,
): Request | undefined {
  const { messages, time, uiFor } = parts;
  const { gameId, turn, place, messageId, tries, madeAt } = reminder;
  if (messageId) return { reminder, send: () => remove(parts, reminder, messageId) };
  if (place.bot) {
    // A follow-up has no nonce, so it gets one try.
    const token = game?.chat.message?.token;
    if (!screen || tries > 0 || !isAlive(token, time.now())) return undefined;
    return {
      reminder: { ...reminder, token: token.value, tokenAt: token.at },
      send: () => messages.followUp(token.value, screen),
    };
  }
  if (tries > 0 ? time.now() - madeAt > NONCE_LIFE_MS : !screen) return undefined;
  // An earlier try may have landed. Posting again under its nonce is the way to learn its id.
  const sent = screen ?? { blocks: [uiFor(game?.language).t('game.moveMade')], isSilent: true };
  return { reminder, send: () => messages.post(place.channelId, sent, `${gameId}.${turn}`) };
}

/** By its token while that lives, and else as the bot, which may delete where it may not post. */
async function remove(
  { messages, time }: ChatParts,
  { place, token, madeAt, tokenAt = madeAt }: StoredReminder,
  messageId: string,
): Promise<Delivery> {
  if (token && isAlive({ value: token, at: tokenAt }, time.now())) {
    const delivery = await messages.delete(place.channelId, messageId, token);
    if (delivery.status === 'gone' || delivery.status === 'failed') return delivery;
  }
  // Skip a request that must fail: Discord bans an address that makes too many.
  if (place.bot === 'absent') return { status: 'unreachable' };
  return messages.delete(place.channelId, messageId);
}

/** Plain text, so that a phone's notification has words. Undefined once the turn is past. */
function screenOf({ uiFor }: ChatParts, game: ChatGame, turn: number): Screen | undefined {
  const due = game.rules.chat.reminder?.(game.state);
  if (due?.turn !== turn) return undefined;
  return {
    blocks: [`${uiFor(game.language).say(due.text())} ${linkToGame(game)}`],
    mentions: [due.player.id],
  };
}
