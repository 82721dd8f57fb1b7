// A game stores who has it open on the page, which lets chat lag and spares those players their
// reminders. That note outlives a process that dies, so a turn counts as shown on the page only
// once the process that sent it there has said so.

import { z } from 'zod';
import type { ChatGame } from '../../discord/boards/chat-game.ts';
import { reminderOwed } from '../../discord/reminders/reminder.ts';
import { deadlineOf, isOutOfSight, onInput } from '../../play/clocks.ts';
import type { Display } from '../../play/display.ts';
import { everyoneIn, type StoredGame } from '../../play/stored-game.ts';
import { isUser } from '../../ui/person.ts';

/** Giving a bank back less than this is not worth sending every page the game again. */
const PROMPT_MS = 100;

const notesSchema = z.object({
  page: z
    .object({
      /** By user id. It lapses by itself, in case the process that has the page dies. */
      openUntil: z.record(z.string(), z.number()),
      /** The page has shown this turn to whoever must move. */
      isShown: z.boolean().optional(),
    })
    .optional(),
});

export type PageGame = ChatGame & z.infer<typeof notesSchema>;

/** Whether all whom the game waits for have it open. The computer needs no screen. */
export function isWatchedByMover({ rules, state, page }: PageGame, now: number): boolean {
  const people = rules.people.waitsFor(state);
  return (
    page !== undefined &&
    people.every((person) => !isUser(person) || (page.openUntil[person.id] ?? 0) > now)
  );
}

/** Notes that someone has the page open until then, or with no time that they have closed it. */
export function withPresence(game: PageGame, userId: string, until: number | undefined): PageGame {
  const { [userId]: _, ...others } = game.page?.openUntil ?? {};
  const openUntil = until === undefined ? others : { ...others, [userId]: until };
  return { ...game, page: { ...game.page, openUntil } };
}

/** Whether it is this player's turn, and no page is known to have shown it. */
export function isNewTurnOf({ rules, state, page }: PageGame, userId: string): boolean {
  return !page?.isShown && rules.people.waitsFor(state).some(({ id }) => id === userId);
}

/** Notes that the game as it stands was sent to the page of whoever must move. */
export function withTurnSent(display: Display<ChatGame>, game: PageGame, sentAt: number): PageGame {
  const shown = { ...game, page: { openUntil: {}, ...game.page, isShown: true } };
  const isPrompt = sentAt - (game.rules.clock.bankRunsSince?.(game.state) ?? 0) <= PROMPT_MS;
  return isPrompt ? shown : onInput(shown, display.sightOf(game), sentAt);
}

/** Chat, and the page beside it. A turn is shown once either has shown it. */
export function withPage(chat: Display<ChatGame>): Display<ChatGame> {
  /** Chat's own paint then holds up no clock, and only needs its wake. */
  const paintDueAt = (game: PageGame): number =>
    (game.page?.isShown ? chat.sightOf(game).confirmBy : undefined) ?? Infinity;
  return {
    ...chat,
    check(document) {
      chat.check(document);
      notesSchema.parse(document);
    },
    owe(transaction, game: PageGame, when) {
      const owed = chat.owe(transaction, game, when);
      if (!game.page) return owed;
      const isShown = when.hasChanged
        ? !game.rules.people.waitsFor(game.state).some(isUser) || undefined
        : game.page.isShown;
      return { ...owed, page: { openUntil: stillIn(game, game.page.openUntil), isShown } };
    },
    sightOf(game: PageGame) {
      const sight = chat.sightOf(game);
      if (!game.page) return sight;
      if (!game.page.isShown) return { ...sight, hasAppeared: 'yes' };
      return {
        isShown: true,
        hasAppeared: 'yes',
        checkedFor: sight.checkedFor,
        isLeftBehind: isOutOfSight(sight),
      };
    },
    wakeAt: (game) => Math.min(chat.wakeAt(game), paintDueAt(game)),
    onWake(transaction, game: PageGame, now) {
      if (now >= paintDueAt(game)) return { game, mustShow: true };
      const reminder = reminderOwed(game);
      const isSpared = reminder && now >= reminder.at && isWatchedByMover(game, now);
      return isSpared
        ? { game: { ...game, remindedTurn: reminder.turn } }
        : chat.onWake(transaction, game, now);
    },
  };
}

/** So that someone who is forgotten leaves no id behind. */
function stillIn(game: StoredGame, openUntil: Record<string, number>): Record<string, number> {
  if (deadlineOf(game) === undefined) return {};
  const ids = everyoneIn(game).map(({ id }) => id);
  return Object.fromEntries(Object.entries(openUntil).filter(([id]) => ids.includes(id)));
}
