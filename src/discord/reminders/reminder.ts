import { z } from 'zod';
import type { Reminder } from '../../play/game.ts';
import { placeSchema } from '../../play/place.ts';
import type { DocumentKind } from '../../store/document.ts';
import type { Transaction } from '../../store/transaction.ts';
import type { ChatGame } from '../boards/chat-game.ts';

const schema = z.object({
  gameId: z.string(),
  turn: z.int(),
  place: placeSchema,
  madeAt: z.number(),
  /** Requests begun for the step in hand: posting it, or deleting it. */
  tries: z.int(),
  busyUntil: z.number().optional(),
  messageId: z.string().optional(),
  /** Where the bot cannot post, a recent click's token does it. */
  token: z.string().optional(),
  /** When that click came. */
  tokenAt: z.number().optional(),
});

export type StoredReminder = z.infer<typeof schema>;

/** A document of its own, because its message must be deleted after the game has moved on. */
export const reminderKind: DocumentKind<StoredReminder> = {
  prefix: 'reminder',
  format: 1,
  schema,
  wakeAt: ({ busyUntil, madeAt }) => busyUntil ?? madeAt,
};

export function makeReminder(
  transaction: Transaction,
  { id, place }: ChatGame,
  turn: number,
  now: number,
): void {
  transaction.put(reminderKind, `reminder:${id}:${turn}`, {
    gameId: id,
    turn,
    place,
    madeAt: now,
    tries: 0,
  });
}

/** Wakes the reminder for deletion once its turn is over. Returns the turn whose reminder still stands. */
export function withdrawReminder(
  transaction: Transaction,
  { id, rules, state, remindedTurn }: ChatGame,
  now: number,
): number | undefined {
  if (remindedTurn === undefined || rules.chat.reminder?.(state)?.turn === remindedTurn)
    return remindedTurn;
  transaction.wake(`reminder:${id}:${remindedTurn}`, now);
  return undefined;
}

export function reminderOwed({
  rules,
  state,
  place,
  chat,
  remindedTurn,
}: ChatGame): Reminder | undefined {
  const reminder = chat.message && rules.chat.reminder?.(state);
  return reminder?.turn === remindedTurn || (reminder?.isSlow && place.bot) ? undefined : reminder;
}
