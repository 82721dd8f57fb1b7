import { z } from 'zod';
import type { Effect } from '../../play/game.ts';
import { indexes } from '../../records/keys.ts';
import type { DocumentKind } from '../../store/document.ts';
import type { Transaction } from '../../store/transaction.ts';
import { translatorFor } from '../../ui/translator.ts';
import { type ChatGame, linkToGame } from '../boards/chat-game.ts';
import { nonceOf } from '../post-once.ts';

/** As many mentions as fit in one plain message. */
const MOST_PEOPLE = 64;

const buttonSchema = z.object({
  id: z.string(),
  label: z.string(),
  style: z.enum(['primary', 'secondary', 'success', 'danger']).optional(),
  emoji: z.string().optional(),
});

const schema = z.object({
  words: z.string(),
  buttons: z.array(buttonSchema),
  userIds: z.array(z.string()),
  /** The server whose role for game nights is pinged too. */
  roleOf: z.string().optional(),
  channelId: z.string(),
  url: z.string(),
  madeAt: z.number(),
  /** No try before this has landed. */
  triedAt: z.number().optional(),
  sendAt: z.number(),
  /** What it is edited to, once it would no longer be true. */
  later: z.object({ at: z.number(), words: z.string() }).optional(),
  /** It has been posted, and only that edit is owed. */
  messageId: z.string().optional(),
});

export type Notice = z.infer<typeof schema>;

/** A ping that is owed. It is tried for an hour at most. */
export const noticeKind: DocumentKind<Notice> = {
  prefix: 'notice',
  format: 1,
  schema,
  listings: (key, notice) =>
    (notice?.userIds ?? []).map((id) => ({ ranking: indexes.ofPerson(id), member: key })),
  wakeAt: ({ sendAt }) => sendAt,
  isLeftOutOfBackups: true,
};

export function queueNotice(
  transaction: Transaction,
  game: ChatGame,
  { key, args, userIds: everyone, pingsEventRole, buttons, later }: Effect & { type: 'notify' },
  now: number,
): void {
  const { id, place, language } = game;
  const ui = translatorFor(language);
  const content = {
    words: ui.t(key, args),
    buttons: buttons?.(ui, id) ?? [],
    later: later && { at: later.at, words: later.words(ui) },
  };
  const where = { channelId: place.channelId, url: linkToGame(game) };
  const messages = Math.max(Math.ceil(everyone.length / MOST_PEOPLE), pingsEventRole ? 1 : 0);
  for (let at = 0; at < messages; at++) {
    const userIds = everyone.slice(at * MOST_PEOPLE, (at + 1) * MOST_PEOPLE);
    const roleOf = pingsEventRole && at === 0 ? place.guildId : undefined;
    const notice = { ...content, userIds, roleOf, ...where, madeAt: now, sendAt: now };
    // This is also its nonce, so no two posts may share it.
    const name = nonceOf(JSON.stringify(notice));
    transaction.put(noticeKind, `notice:${id}:${name}`, notice);
  }
}
