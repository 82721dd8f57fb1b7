import { type Game, stale } from '../../../play/game.ts';
import { isUser } from '../../../ui/person.ts';
import { text } from '../../../ui/text.ts';
import { dice } from '../index.ts';
import { roundOf } from '../state.ts';
import type { DiceAction } from '../step.ts';
import { DAILY_DICE, type DailyDice, dailyDiceSchema } from './state.ts';
import { onSecondGo, playOut, stepDaily } from './step.ts';
import { dailyDiceView } from './view.ts';

/** Five rounds, once a day. It shares the solo game's command, help and tally. */
export const dailyDice: Game<DailyDice, DiceAction> = {
  kind: DAILY_DICE,
  checkState: (stored) => dailyDiceSchema.parse(stored),
  // Its command's buttons are a table's too.
  step: (state, action, context) => ('round' in action ? stepDaily(state, action, context) : stale),
  clock: {
    deadline: (state) => dice.clock.deadline(state),
    restart: (state, now) => ({ ...state, actedAt: now }),
    timeOut: (state) => ({ state: playOut(state) }),
  },
  people: {
    ...dice.people,
    quit: (state) => ({ state: playOut(state) }),
    map: (state, replace) => ({ ...state, player: replace(state.player) }),
  },
  results: dice.results,
  chat: {
    ...dice.chat,
    view: dailyDiceView,
    summary: (state) => text('dice.daily.summary', { round: roundOf(state) }),
  },
  isPrivate: (state) => state.isPrivate === true,
  unique: {
    // A finished game keeps its key, and stays stored for longer than any day can last.
    key: ({ day, player }) => (isUser(player) ? `${day}:${player.id}` : undefined),
    onConflict: onSecondGo,
  },
};
