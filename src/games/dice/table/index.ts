import { type Game, next, refuse } from '../../../play/game.ts';
import { text } from '../../../ui/text.ts';
import { dice } from '../index.ts';
import { type DiceAction, parseAction } from '../step.ts';
import { scoreOf, tally } from '../tally.ts';
import { closesAt, TABLE, type Table, tableSchema } from './state.ts';
import {
  LOBBY_VERBS,
  type LobbyAction,
  leave,
  openTable,
  stepAtTable,
  timeOutRound,
} from './step.ts';
import { tableView } from './view.ts';

/** Several players side by side. It shares the solo game's command, help and tally. */
export const diceTable: Game<Table, DiceAction | LobbyAction> = {
  kind: TABLE,
  checkState: (stored) => tableSchema.parse(stored),
  step: stepAtTable,
  clock: {
    deadline: closesAt,
    restart: (table, now) => ({ ...table, since: now }),
    timeOut: (table, now) => ({
      state: table.phase === 'lobby' ? { ...table, phase: 'closed' } : timeOutRound(table, now),
    }),
  },
  people: {
    players: ({ seats }) => seats.map(({ player }) => player),
    waitsFor: ({ seats }) => seats.filter(({ final }) => !final).map(({ player }) => player),
    quit: (table, userId, now) => ({ state: leave(table, userId, now) }),
    map: (table, replace) => ({
      ...table,
      host: replace(table.host),
      seats: table.seats.map((seat) => ({ ...seat, player: replace(seat.player) })),
    }),
  },
  results: {
    tallies: [tally],
    scores: ({ round, seats }) => (round === 0 ? [] : seats.map(scoreOf)),
  },
  chat: {
    ...dice.chat,
    view: tableView,
    parseAction(words) {
      const type = LOBBY_VERBS.find((verb) => verb === words[0]);
      return type ? { type } : parseAction(words);
    },
    summary: ({ seats }) => text('table.summary', { n: seats.length }),
    status: undefined,
    reminder: undefined,
  },
  isForMany: true,
  rematch({ phase, seats, idleSeconds }, context) {
    if (phase !== 'finished') return refuse('trouble.unknownButton');
    const hasPlayed = seats.some(({ player }) => player.id === context.by.id);
    return hasPlayed ? next(openTable(context, idleSeconds)) : refuse('table.notSeated');
  },
};
