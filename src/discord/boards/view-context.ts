import type { ViewContext } from '../../play/game.ts';
import type { StoredGame } from '../../play/stored-game.ts';
import { formatButtonId, MOVE_DOWN, REMATCH } from '../../ui/button-id.ts';
import type { Ui } from '../../ui/text.ts';

export function viewContextOf({ id, rules, place, ratings }: StoredGame, ui: Ui): ViewContext {
  const buttonId: ViewContext['buttonId'] = (...words) =>
    formatButtonId(rules.chat.command, id, words);
  return {
    ...ui,
    gameId: id,
    canRemind: place.bot === undefined,
    ratings,
    buttonId,
    moveDown: { id: buttonId(MOVE_DOWN), label: ui.t('button.moveDown') },
    rematch: { id: buttonId(REMATCH), label: ui.t('button.rematch'), style: 'success' },
  };
}
