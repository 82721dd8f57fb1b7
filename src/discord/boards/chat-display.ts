import type { Display } from '../../play/display.ts';
import { queueNotice } from '../notices/notice.ts';
import { makeReminder, reminderOwed, withdrawReminder } from '../reminders/reminder.ts';
import { type ChatGame, chatNotesSchema, linkToGame } from './chat-game.ts';
import { beginPaint, mayRestore, paintLater } from './chat-state.ts';

/** What chat stores with each game, and tells the core of it. painter.ts does the showing. */
export const chatDisplay: Display<ChatGame> = {
  adopt(game, earlier) {
    // Where the bot cannot post, the token of the latest click on the earlier game can.
    const spareToken = earlier?.chat.spareToken ?? earlier?.chat.message?.token;
    return { ...game, chat: { paints: 0, isOwnPost: true, spareToken } };
  },
  check: (document) => chatNotesSchema.parse(document),
  upgrade(from, document) {
    if (from !== 2) return document;
    const { board, ...rest } = document as { board: { posting?: unknown } };
    const { posting, ...chat } = board;
    return { ...rest, chat: { ...chat, pendingPost: posting } };
  },

  owe(transaction, game, { hasChanged, now, showAt }) {
    const chat = hasChanged ? { ...game.chat, isBehind: true } : game.chat;
    return {
      ...game,
      remindedTurn: withdrawReminder(transaction, game, now),
      chat: showAt === undefined ? beginPaint(chat, now) : paintLater(chat, showAt),
    };
  },
  sightOf({ chat }) {
    const hasBeenSent = chat.paints > 0 ? 'perhaps' : 'never';
    return {
      isShown: !chat.isBehind,
      confirmBy: chat.repaintAt,
      hasAppeared: (chat.message ?? chat.pendingPost) ? 'yes' : hasBeenSent,
      checkedFor: chat.checkedFor,
      isUnchecked: chat.isUnreachable,
      isGivenUp: !mayRestore(chat),
    };
  },
  // Only painting a message again shows whether it is still there.
  askToCheck: (game, checkedFor) => ({ ...game, chat: { ...game.chat, checkedFor } }),

  wakeAt: (game) => Math.min(recheckTime(game), reminderOwed(game)?.at ?? Infinity),
  onWake(transaction, game, now) {
    if (now >= recheckTime(game)) return { game, mustShow: true };
    const reminder = reminderOwed(game);
    if (!reminder || now < reminder.at) return undefined;
    makeReminder(transaction, game, reminder.turn, now);
    return { game: { ...game, remindedTurn: reminder.turn } };
  },
  notify(transaction, game, notice, now) {
    // Skip a request that must fail: Discord bans an address that makes too many.
    if (game.place.bot !== 'absent') queueNotice(transaction, game, notice, now);
  },
  linkTo: linkToGame,
};

/** A paint that is under way comes first. */
function recheckTime({ chat }: ChatGame): number {
  return (chat.repaintAt === undefined ? chat.recheckAt : undefined) ?? Infinity;
}
