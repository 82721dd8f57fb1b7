import type { Game } from '../../play/game.ts';
import { text } from '../../ui/text.ts';
import { solo } from './solo.ts';
import { sprites } from './sprites.ts';
import type { DiceState } from './state.ts';
import { type DiceAction, parseAction } from './step.ts';
import { atTable } from './table/index.ts';
import type { Table } from './table/state.ts';
import { LOBBY_VERBS, type LobbyAction } from './table/step.ts';
import { tally } from './tally.ts';
import { BRIEF, RULES } from './view.ts';
import type { WayToPlay } from './way-to-play.ts';

function isTable(state: unknown): state is Table {
  return typeof state === 'object' && state !== null && 'seats' in state;
}

function wayOf(state: unknown): WayToPlay<DiceState | Table> {
  return isTable(state) ? atTable : solo;
}

/** One player alone, or several at a table. Both are one kind, with one command and one tally. */
export const dice: Game<DiceState | Table, DiceAction | LobbyAction> = {
  kind: 'dice',
  about: {
    title: text('dice.title'),
    brief: BRIEF,
    help: text('dice.help', { rules: RULES }),
    sprites,
    summary: (state, viewer) => wayOf(state).summary(state, viewer),
  },
  checkState: (stored) => wayOf(stored).checkState(stored),
  parseAction(words) {
    const type = LOBBY_VERBS.find((verb) => verb === words[0]);
    return type ? { type } : parseAction(words);
  },
  step: (state, action, context) => wayOf(state).step(state, action, context),
  view: (state, ui) => wayOf(state).view(state, ui),
  waitsFor: (state) => wayOf(state).waitsFor(state),
  rematch: (state, context) => wayOf(state).rematch(state, context),

  clock: {
    deadline: (state) => wayOf(state).deadline(state),
    restart: (state, now) => wayOf(state).restart(state, now),
    timeOut: (state, now) => ({ state: wayOf(state).timeOut(state, now) }),
  },
  people: {
    isForMany: isTable,
    players: (state) => wayOf(state).players(state),
    quit: (state, userId, now) => ({ state: wayOf(state).quit(state, userId, now) }),
    map: (state, replace) => wayOf(state).map(state, replace),
  },
  results: { tallies: [tally], scores: (state) => wayOf(state).scores(state) },
  unique: {
    key: (state, channelId) =>
      isTable(state) || state.ended ? undefined : `${channelId}:${state.player.id}`,
    onConflict: () => 'resume',
  },
};
