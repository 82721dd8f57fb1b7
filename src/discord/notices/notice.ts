import { z } from 'zod';
import type { NoticeKey } from '../../play/game.ts';
import type { DocumentKind } from '../../store/document.ts';
import type { Transaction } from '../../store/transaction.ts';
import { type ChatGame, linkToGame } from '../boards/chat-game.ts';

/** As many mentions as fit in one plain message. */
const MOST_PEOPLE = 64;

const schema = z.object({
  key: z.custom<NoticeKey>((key) => typeof key === 'string'),
  userIds: z.array(z.string()),
  channelId: z.string(),
  url: z.string(),
  language: z.string().optional(),
  madeAt: z.number(),
  sendAt: z.number(),
});

/** A ping that is owed. It lasts two minutes at most. */
export const noticeKind: DocumentKind<z.infer<typeof schema>> = {
  prefix: 'notice',
  format: 1,
  schema,
  wakeAt: ({ sendAt }) => sendAt,
  isLeftOutOfBackups: true,
};

/** A person gets one notice from a game at most, so the two together name it. */
export function queueNotice(
  transaction: Transaction,
  game: ChatGame,
  { key, userIds: everyone }: { key: NoticeKey; userIds: readonly string[] },
  now: number,
): void {
  const { id, place, language } = game;
  const where = { channelId: place.channelId, url: linkToGame(game), language };
  for (let first = 0; first < everyone.length; first += MOST_PEOPLE) {
    const userIds = everyone.slice(first, first + MOST_PEOPLE);
    const notice = { key, userIds, ...where, madeAt: now, sendAt: now };
    transaction.put(noticeKind, `notice:${id}:${userIds[0]}`, notice);
  }
}
