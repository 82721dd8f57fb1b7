import type { ViewContext } from '../../play/game.ts';
import type { StoredGame } from '../../play/stored-game.ts';
import { formatButtonId, MOVE_DOWN, OPEN_PAGE, PRIVATE, REMATCH } from '../../ui/button-id.ts';
import type { Ui } from '../../ui/text.ts';

export function viewContextOf(
  { id, rules, state, place, ratings }: StoredGame,
  ui: Ui,
): ViewContext {
  const buttonId: ViewContext['buttonId'] = (...words) =>
    formatButtonId(rules.chat.command, id, words);
  const postingId = (...words: string[]): string =>
    buttonId(...words, ...(rules.isPrivate?.(state) ? [PRIVATE] : []));
  return {
    ...ui,
    gameId: id,
    canRemind: place.bot === undefined,
    ratings,
    buttonId,
    moveDown: { id: postingId(MOVE_DOWN), label: ui.t('button.moveDown') },
    openPage: ui.hasPage ? { id: buttonId(OPEN_PAGE), label: ui.t('page.button.open') } : undefined,
    rematch: { id: postingId(REMATCH), label: ui.t('button.rematch'), style: 'success' },
    rematchId: (...words) => postingId(REMATCH, ...words),
  };
}
