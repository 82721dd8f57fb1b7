import { type Colour, opposite } from '../../games/two-player/colour.ts';
import type { Report } from '../../games/two-player/report.ts';
import type { Change, Effect } from '../../play/game.ts';
import { type Person, userIds } from '../../ui/person.ts';
import { formatOf, podiumOf } from './formats/index.ts';
import { callOffGame, endGameOfLeaver, startGame } from './games.ts';
import { type Entrant, isOver, type Pairing, type Tournament, withEntrant } from './state.ts';

const MINUTE_MS = 60_000;
/** Discord takes about five posts in five seconds in one channel. */
const BETWEEN_BOARDS_MS = 1100;
const POINTS = { win: 2, tie: 1 } as const;
const REMEMBERED_OPPONENTS = 6;
/** The whole list is written at each result, and a long, full arena has thousands. */
const KEPT_RESULTS = 2000;

export function newEntrant(person: Person, now: number): Entrant {
  return { person, points: 0, games: 0, reds: 0, met: [], freeSince: now };
}

/** While only games are awaited, each deadline checks that none has been lost. */
function nextCheck({ terms }: Tournament, now: number): number {
  return now + Math.max(2 * terms.turnSeconds * 1000, 5 * MINUTE_MS);
}

/** Closes the lobby. `begin` follows once the ratings and the thread are known. */
export function closeLobby(tournament: Tournament, now: number): Tournament {
  return { ...tournament, phase: 'starting', dueAt: nextCheck(tournament, now) };
}

export function begin(
  tournament: Tournament,
  ratings: Readonly<Record<string, number>>,
  threadId: string | undefined,
  now: number,
): Change<Tournament> {
  const ratingOf = ({ person }: Entrant): number => ratings[person.id] ?? 0;
  const entrants = tournament.entrants.toSorted((a, b) => ratingOf(b) - ratingOf(a));
  const dueAt = formatOf(tournament).isTimed
    ? now + tournament.minutes * MINUTE_MS
    : nextCheck(tournament, now);
  return advance({ ...tournament, phase: 'playing', entrants, threadId, dueAt }, now);
}

/** Starts every game that can start, or finishes the tournament. Every change to one under way ends here. */
export function advance(
  before: Tournament,
  now: number,
  effects: readonly Effect[] = [],
): Change<Tournament> {
  if (before.phase !== 'playing' && before.phase !== 'closing') return { state: before, effects };
  const format = formatOf(before);
  // Not left to the deadline, which is never judged while busy standings are being painted.
  if (format.isTimed && before.phase === 'playing' && now >= before.dueAt)
    return checkOnGames({ ...before, phase: 'closing' }, now, effects);
  const { tournament, pairs } = format.pair(before, now);
  if (format.isDecided(tournament)) {
    const podium = podiumOf(tournament);
    return { state: { ...tournament, phase: 'finished', podium }, effects };
  }
  let { gamesMade, lastShowAt } = tournament;
  const isInThread = tournament.threadId !== undefined;
  const fresh = pairs.map((pair) => {
    lastShowAt = Math.max(now, lastShowAt + BETWEEN_BOARDS_MS);
    return { ...pair, number: ++gamesMade, showAt: lastShowAt, isInThread };
  });
  return {
    state: { ...tournament, gamesMade, lastShowAt, pairings: [...tournament.pairings, ...fresh] },
    effects: [...effects, ...fresh.map((pairing) => startGame(tournament, pairing))],
  };
}

function checkOnGames(
  tournament: Tournament,
  now: number,
  effects: readonly Effect[] = [],
): Change<Tournament> {
  const checks = tournament.pairings.map(({ number }) => ({ type: 'check', number }) as const);
  return advance({ ...tournament, dueAt: nextCheck(tournament, now) }, now, [
    ...effects,
    ...checks,
  ]);
}

/** Undefined if this game has reported already. */
export function afterGame(
  before: Tournament,
  number: number,
  report: Report,
  now: number,
): Change<Tournament> | undefined {
  const pairing = before.pairings.find((candidate) => candidate.number === number);
  if (!pairing || isOver(before)) return undefined;
  let tournament = { ...before, pairings: before.pairings.filter((other) => other !== pairing) };
  // The thread is gone or locked, so this game and all later ones move to the channel.
  if (report.winner === 'unshown' && pairing.isInThread)
    return advance({ ...tournament, threadId: undefined }, now);
  for (const colour of ['red', 'black'] as const) {
    tournament = withEntrant(tournament, pairing[colour], (entrant) =>
      scored(entrant, colour, pairing, report, now),
    );
  }
  const { showAt: _showAt, isInThread: _isInThread, ...game } = pairing;
  const result = { ...game, winner: report.winner, moves: report.line ?? '' };
  tournament.results = [...before.results, result].slice(-KEPT_RESULTS);
  return advance(formatOf(before).afterGame(tournament, pairing, report), now);
}

function scored(
  entrant: Entrant,
  colour: Colour,
  pairing: Pairing,
  { winner, moves = 0 }: Report,
  now: number,
): Partial<Entrant> {
  if (winner === 'unshown' || winner === 'void') return { freeSince: now };
  const { points, games, reds, met } = entrant;
  return {
    ...(moves > (colour === 'red' ? 0 : 1) && { hasMoved: true }),
    ...(moves > 1 && { hasPlayed: true }),
    points: points + (winner === 'tie' ? POINTS.tie : winner === colour ? POINTS.win : 0),
    games: games + 1,
    reds: reds + (colour === 'red' ? 1 : -1),
    met: [...met, pairing[opposite(colour)]].slice(-REMEMBERED_OPPONENTS),
    freeSince: now,
  };
}

/** Takes someone out for good. Withdrawing resigns their game in hand, and a removal voids it. */
export function takeOut(
  tournament: Tournament,
  seed: number,
  left: NonNullable<Entrant['left']>,
  now: number,
): Change<Tournament> {
  const { phase, entrants, pairings, barred = [] } = tournament;
  const people = entrants.slice(seed, seed + 1).map(({ person }) => person);
  const effects: Effect[] =
    left === 'removed' ? [{ type: 'notify', key: 'notice.removed', userIds: userIds(people) }] : [];
  if (phase === 'lobby') {
    const state = { ...tournament, entrants: entrants.toSpliced(seed, 1) };
    return {
      state: left === 'removed' ? { ...state, barred: [...barred, ...people] } : state,
      effects,
    };
  }
  const inHand = pairings.find(({ red, black }) => red === seed || black === seed);
  if (inHand) effects.push(endGameOfLeaver(inHand, inHand.red === seed ? 'red' : 'black', left));
  return advance(
    withEntrant(tournament, seed, () => ({ left })),
    now,
    effects,
  );
}

/** Those who are still waiting for a game, or playing one. */
export function stillIn(tournament: Tournament): Person[] {
  const { gamesMade, entrants } = tournament;
  // Until the start, nobody has a seed.
  const all = gamesMade > 0 ? formatOf(tournament).standings(tournament) : entrants;
  return all
    .filter((entrant) => !entrant.left && !('isBeaten' in entrant && entrant.isBeaten))
    .map(({ person }) => person);
}

export function cancel(tournament: Tournament, by: Person): Change<Tournament> {
  const others = userIds(stillIn(tournament)).filter((id) => id !== by.id);
  return {
    state: { ...tournament, phase: 'cancelled' },
    effects: [
      ...tournament.pairings.map(callOffGame),
      { type: 'notify', key: 'notice.cancelled', userIds: others },
    ],
  };
}

/** Equals share the title. */
export function championsOf({ podium, entrants }: Tournament): Person[] {
  return podium?.[0]?.flatMap((seed) => entrants[seed]?.person ?? []) ?? [];
}

export function nextDeadline(tournament: Tournament): number | undefined {
  return isOver(tournament) ? undefined : Math.min(tournament.dueAt, tournament.pairAt ?? Infinity);
}

export function atDeadline(tournament: Tournament, now: number): Change<Tournament> {
  const { phase, isScheduled, entrants, dueAt } = tournament;
  if (now < dueAt || (phase === 'playing' && formatOf(tournament).isTimed))
    return advance(tournament, now);
  if (phase !== 'lobby') return checkOnGames(tournament, now);
  const mayStart = isScheduled && entrants.length >= 2;
  return { state: mayStart ? closeLobby(tournament, now) : { ...tournament, phase: 'expired' } };
}

/** After an outage, a deadline that was missed comes a moment later. */
export function withDeadlinesAhead(tournament: Tournament, now: number): Tournament {
  const soon = now + 5000;
  const { dueAt, pairAt } = tournament;
  return { ...tournament, dueAt: Math.max(dueAt, soon), pairAt: pairAt && Math.max(pairAt, soon) };
}
