import type { ViewContext } from '../../../play/game.ts';
import { commandButtonId } from '../../../ui/button-id.ts';
import { lines, small } from '../../../ui/markdown.ts';
import { nameOf } from '../../../ui/person.ts';
import type { Screen } from '../../../ui/screen.ts';
import { roundOf } from '../state.ts';
import { netOf } from '../tally.ts';
import { framedView } from '../view.ts';
import { DAILY_ROUNDS, type DailyDice } from './state.ts';

/** Starts today's game for whoever presses it, and for their eyes only. */
export const DAILY_DICE_BUTTON_ID = commandButtonId('dice', 'daily');

export function dailyDiceView(state: DailyDice, ui: ViewContext): Screen {
  const { t, buttonId } = ui;
  const [player, round] = [nameOf(state.player), roundOf(state)];
  return framedView(state, ui, {
    title: state.ended
      ? t('dice.daily.reportHeading', { player, net: netOf(state.hands) })
      : t('dice.daily.heading', { player, round, rounds: DAILY_ROUNDS }),
    onward: [{ id: buttonId('again', round), label: t('dice.button.next'), style: 'success' }],
    farewell: [
      lines(state.ended === 'idle' && small(t('dice.daily.idle')), small(t('dice.daily.once'))),
      state.isPrivate ? [] : [{ id: DAILY_DICE_BUTTON_ID, label: t('dice.button.daily') }],
    ],
  });
}
