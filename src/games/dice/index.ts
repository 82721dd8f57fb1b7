import { type Game, stale } from '../../play/game.ts';
import { text } from '../../ui/text.ts';
import { sprites } from './sprites.ts';
import { type DiceState, diceStateSchema, idleAt, roundOf } from './state.ts';
import { type DiceAction, endIdle, parseAction, step } from './step.ts';
import { TABLE } from './table/state.ts';
import { scoreOf, tally } from './tally.ts';
import { BRIEF, RULES, view } from './view.ts';

/** One player against the odds. */
export const dice: Game<DiceState, DiceAction> = {
  kind: 'dice',
  checkState: (stored) => diceStateSchema.parse(stored),
  // Its command's buttons are a table's too.
  step: (state, action, context) => ('round' in action ? step(state, action, context) : stale),
  clock: {
    deadline: (state) => (state.ended ? undefined : idleAt(state)),
    restart: (state, now) => ({ ...state, actedAt: now }),
    timeOut: (state) => ({ state: endIdle(state) }),
  },
  people: {
    players: ({ player }) => [player],
    waitsFor: ({ player }) => [player],
    quit: (state) => ({ state: { ...endIdle(state), ended: 'finished' } }),
    map: (state, replace) => ({ ...state, player: replace(state.player) }),
  },
  results: { tallies: [tally], scores: (state) => [scoreOf(state)] },
  chat: {
    command: 'dice',
    title: text('dice.title'),
    brief: BRIEF,
    help: text('dice.help', { rules: RULES }),
    sprites,
    view,
    parseAction,
    summary: (state) => text('dice.summary', { round: roundOf(state) }),
  },
  // Format 2 stored a table under this kind.
  upgrade: (_from, state) => ('seats' in (state as object) ? { kind: TABLE, state } : { state }),
  unique: {
    key: (state, channelId) => (state.ended ? undefined : `${channelId}:${state.player.id}`),
    onConflict: () => 'resume',
  },
};
