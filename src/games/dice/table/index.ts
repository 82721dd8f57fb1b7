import { next, refuse } from '../../../play/game.ts';
import { text } from '../../../ui/text.ts';
import { scoreOf } from '../tally.ts';
import type { WayToPlay } from '../way-to-play.ts';
import { deadlineOf, type Table, tableSchema } from './state.ts';
import { leave, openTable, stepAtTable, timeOutRound } from './step.ts';
import { tableView } from './view.ts';

export const atTable: WayToPlay<Table> = {
  summary: ({ seats }) => text('table.summary', { n: seats.length }),
  checkState: (stored) => tableSchema.parse(stored),
  step: stepAtTable,
  view: tableView,
  waitsFor: ({ seats }) => seats.filter(({ final }) => !final).map(({ player }) => player),
  rematch({ phase, seats, idleSeconds }, context) {
    if (phase !== 'finished') return refuse('trouble.unknownButton');
    const hasPlayed = seats.some(({ player }) => player.id === context.by.id);
    return hasPlayed ? next(openTable(context, idleSeconds)) : refuse('table.notSeated');
  },
  deadline: deadlineOf,
  restart: (table, now) => ({ ...table, since: now }),
  timeOut: (table, now) =>
    table.phase === 'lobby' ? { ...table, phase: 'closed' } : timeOutRound(table, now),
  players: ({ seats }) => seats.map(({ player }) => player),
  quit: leave,
  map: (table, replace) => ({
    ...table,
    host: replace(table.host),
    seats: table.seats.map((seat) => ({ ...seat, player: replace(seat.player) })),
  }),
  scores: ({ round, seats }) => (round === 0 ? [] : seats.map(scoreOf)),
};
