import { type Context, next, privately, refuse, type Step, stale } from '../../../play/game.ts';
import { oddsView } from '../coach.ts';
import { choose, keep, rollAll } from '../seat.ts';
import type { DiceAction } from '../step.ts';
import { MAX_SEATS, ROUNDS, type Table, type TableSeat } from './state.ts';

/** The next round can show between the two halves of a double click. */
const DOUBLE_CLICK_MS = 400;

export const LOBBY_VERBS = ['join', 'leave', 'start'] as const;
export type LobbyAction = { readonly type: (typeof LOBBY_VERBS)[number] };

export function openTable(context: Context, idleSeconds: number): Table {
  return {
    phase: 'lobby',
    host: context.by,
    seats: [newSeat(context)],
    round: 0,
    since: context.now,
    idleSeconds,
  };
}

function newSeat({ by, roll }: Context): TableSeat {
  const [first = [], ...rollsAhead] = Array.from({ length: ROUNDS }, () => rollAll(roll));
  return { player: by, hands: {}, picks: [], roll: first, rollsAhead };
}

export function stepAtTable(
  table: Table,
  action: DiceAction | LobbyAction,
  context: Context,
): Step<Table> {
  const { by, now } = context;
  const index = table.seats.findIndex(({ player }) => player.id === by.id);
  const seat = table.seats[index];
  if (!('round' in action)) return stepInLobby(table, action, seat !== undefined, context);
  if (!seat) return refuse('table.notSeated');
  if (table.phase !== 'playing') return stale;
  if (seat.isAway && action.type !== 'odds') {
    const back = { ...table, seats: table.seats.with(index, { ...seat, isAway: undefined }) };
    const step = stepAtTable(back, action, context);
    return step.type === 'stale' ? next(back) : step;
  }
  if (action.round !== table.round) return stale;
  if (action.type === 'odds') return privately((ui) => oddsView(seat.roll, ui));
  const isDoubleClick =
    index === table.lastToChoose && action.type === 'keep' && now - table.since < DOUBLE_CLICK_MS;
  if (seat.final || isDoubleClick) return stale;

  // Everyone shares the buttons, so each die's button has to both pick and unpick.
  const isUnpick = action.type === 'pick' && seat.picks.includes(action.die);
  const step = choose(seat, isUnpick ? { ...action, type: 'unpick' } : action, context.roll);
  if (step.type !== 'next') return step;
  return next(
    endRoundIfChosen({ ...table, seats: table.seats.with(index, step.state) }, now, index),
  );
}

function stepInLobby(
  table: Table,
  { type }: LobbyAction,
  isSeated: boolean,
  context: Context,
): Step<Table> {
  const { by, now } = context;
  if (table.phase !== 'lobby') return isSeated ? stale : refuse('table.tooLate');
  if (type === 'leave') return isSeated ? next(leave(table, by.id, now)) : stale;
  if (type === 'join') {
    if (isSeated) return stale;
    if (table.seats.length === MAX_SEATS) return refuse('table.full', { limit: MAX_SEATS });
    return next({ ...table, seats: [...table.seats, newSeat(context)] });
  }
  if (by.id !== table.host.id) return refuse('table.notHost');
  return table.seats.length < 2
    ? refuse('table.tooFew')
    : next({ ...table, phase: 'playing', round: 1, since: now });
}

/** In the lobby, the next to have joined becomes the host. In play, their rolls are kept as they fall. */
export function leave(table: Table, userId: string, now: number): Table {
  if (table.phase === 'playing') {
    const seats = table.seats.map((seat) =>
      seat.player.id === userId ? { ...seat, hasLeft: true } : seat,
    );
    return endRoundIfChosen({ ...table, seats }, now);
  }
  const seats = table.seats.filter(({ player }) => player.id !== userId);
  return seats[0]
    ? { ...table, seats, host: seats[0].player }
    : { ...table, seats, phase: 'closed' };
}

function endRoundIfChosen(table: Table, now: number, lastToChoose?: number): Table {
  const isChosen = table.seats.every(({ final, hasLeft, isAway }) => final ?? hasLeft ?? isAway);
  return isChosen ? { ...endRound(table, now), lastToChoose } : table;
}

export function timeOutRound(table: Table, now: number): Table {
  const isIdle = ({ final, picks }: TableSeat): boolean => !final && picks.length === 0;
  const seats = table.seats.map((seat) => (isIdle(seat) ? { ...seat, isAway: true } : seat));
  return endRound({ ...table, seats }, now);
}

/** Whoever has not chosen keeps their roll. */
export function endRound(table: Table, now: number): Table {
  const scored = table.seats.map((seat) => (seat.final ? seat : keep(seat)));
  if (table.round === ROUNDS) return { ...table, seats: scored, phase: 'finished' };
  const seats = scored.map(({ final, rollsAhead: [roll = [], ...rollsAhead], ...seat }) => ({
    ...seat,
    lastDice: final,
    roll,
    rollsAhead,
    picks: [],
  }));
  return { ...table, seats, round: table.round + 1, since: now, lastToChoose: undefined };
}
