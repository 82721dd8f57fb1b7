import type { Colour } from '../../games/two-player/colour.ts';
import type { Report } from '../../games/two-player/report.ts';
import type { Change, Effect } from '../../play/game.ts';
import { type Person, userIds } from '../../ui/person.ts';
import { formatOf, podiumOf } from './formats/index.ts';
import { callOffGame, endGameOfLeaver, startGame } from './games.ts';
import { atLobbyDeadline, withTimeToCheckIn } from './lobby.ts';
import { championNotice, leagueNotice } from './notices.ts';
import { opponentIn, outcomeOf, pointsIn, seats } from './results.ts';
import {
  type Entrant,
  hasBegun,
  isOver,
  nextCheck,
  type Result,
  type Tournament,
  withEntrant,
} from './state.ts';

const MINUTE_MS = 60_000;
/** Discord takes about five posts in five seconds in one channel. */
const BETWEEN_BOARDS_MS = 1100;
const REMEMBERED_OPPONENTS = 6;
/** The whole list is written at each result, and a long, full arena has thousands. */
const KEPT_RESULTS = 2000;

export function newEntrant(person: Person, now: number): Entrant {
  return { person, points: 0, games: 0, reds: 0, met: [], freeSince: now };
}

export function begin(
  tournament: Tournament,
  ratings: Readonly<Record<string, number>>,
  threadId: string | undefined,
  now: number,
): Change<Tournament> {
  const ratingOf = ({ person }: Entrant): number => ratings[person.id] ?? 0;
  const entrants = tournament.entrants.toSorted((a, b) => ratingOf(b) - ratingOf(a));
  const { isTimed, isSelfPaced } = formatOf(tournament);
  const endsAt = now + tournament.minutes * MINUTE_MS;
  const begun: Tournament = {
    ...tournament,
    phase: 'playing',
    entrants,
    threadId,
    dueAt: isTimed ? endsAt : nextCheck(tournament, now),
    closesAt: isSelfPaced ? endsAt : undefined,
  };
  return advance(begun, now, isSelfPaced ? [leagueNotice(begun)] : []);
}

/** When it starts no more games, if it has such a time. */
export function closingTime(tournament: Tournament): number | undefined {
  return formatOf(tournament).isTimed ? tournament.dueAt : tournament.closesAt;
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
  if (before.phase === 'playing' && now >= (closingTime(before) ?? Infinity))
    return checkOnGames({ ...before, phase: 'closing' }, now, effects);
  const { tournament, pairs } = format.pair(before, now);
  if (pairs.length === 0 && format.isDecided(tournament)) return finish(tournament, effects);
  let { gamesMade, lastShowAt } = tournament;
  const isInThread = tournament.threadId !== undefined;
  const fresh = pairs.map((pair) => {
    lastShowAt = Math.max(now, lastShowAt + BETWEEN_BOARDS_MS);
    return { ...pair, number: ++gamesMade, showAt: lastShowAt, isInThread };
  });
  const pairings = [...tournament.pairings, ...fresh];
  return {
    state: withLeagueDeadline({ ...tournament, gamesMade, lastShowAt, pairings }, now),
    effects: [...effects, ...fresh.map((pairing) => startGame(tournament, pairing))],
  };
}

/** With no game to check on, a league sleeps until its closing date. */
function withLeagueDeadline(tournament: Tournament, now: number): Tournament {
  const { phase, closesAt, pairings, dueAt } = tournament;
  if (closesAt === undefined || phase !== 'playing') return tournament;
  const checkAt = pairings.length > 0 ? Math.min(dueAt, nextCheck(tournament, now)) : Infinity;
  return { ...tournament, dueAt: Math.min(checkAt, closesAt) };
}

function finish(tournament: Tournament, effects: readonly Effect[]): Change<Tournament> {
  const state: Tournament = { ...tournament, phase: 'finished', podium: podiumOf(tournament) };
  const champions = championsOf(state);
  const news = champions.length > 0 ? [championNotice(state, champions)] : [];
  return { state, effects: [...effects, ...news] };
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
  if (report.winner === 'unshown' && pairing.isInThread && !pairing.ruling)
    return advance({ ...tournament, threadId: undefined }, now);
  const { showAt: _showAt, isInThread: _isInThread, ...game } = pairing;
  const { winner, isNoShow, line: moves = game.opening ?? '' } = report;
  const result = { ...game, winner, isNoShow: isNoShow || undefined, moves };
  for (const colour of ['red', 'black'] as const) {
    tournament = withEntrant(tournament, pairing[colour], (entrant) =>
      scored(entrant, colour, result, report, now),
    );
  }
  tournament.results = [...before.results, result].slice(-KEPT_RESULTS);
  return advance(formatOf(before).afterGame?.(tournament, result, now) ?? tournament, now);
}

function scored(
  entrant: Entrant,
  colour: Colour,
  result: Result,
  { moves = 0, opener }: Report,
  now: number,
): Partial<Entrant> {
  if (outcomeOf(result) === 'void') return { freeSince: now };
  const { points, games, reds, met } = entrant;
  return {
    ...(moves > (colour === (opener ?? 'red') ? 0 : 1) && { hasMoved: true }),
    ...(moves > 1 && { hasPlayed: true }),
    points: points + pointsIn(result, result[colour]),
    games: games + 1,
    reds: reds + (colour === 'red' ? 1 : -1),
    met: [...met, opponentIn(result, result[colour])].slice(-REMEMBERED_OPPONENTS),
    freeSince: now,
  };
}

/** Takes someone out for good. Withdrawing resigns their games in hand, and a removal voids them. */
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
  for (const inHand of pairings.filter((pairing) => seats(pairing, seed)))
    effects.push(endGameOfLeaver(inHand, inHand.red === seed ? 'red' : 'black', left));
  return advance(
    withEntrant(tournament, seed, () => ({ left })),
    now,
    effects,
  );
}

/** Those who are still waiting for a game, or playing one. */
export function stillIn(tournament: Tournament): Person[] {
  // Until the start, nobody has a seed.
  const all = hasBegun(tournament)
    ? formatOf(tournament).standings(tournament)
    : tournament.entrants;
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
  const { dueAt, pairAt = Infinity, callAt = Infinity } = tournament;
  return isOver(tournament) ? undefined : Math.min(dueAt, pairAt, callAt);
}

export function atDeadline(tournament: Tournament, now: number): Change<Tournament> {
  const { phase, dueAt } = tournament;
  if (phase === 'lobby') return atLobbyDeadline(tournament, now);
  if (now < dueAt || (phase === 'playing' && formatOf(tournament).isTimed))
    return advance(tournament, now);
  return checkOnGames(tournament, now);
}

/** After an outage, a deadline that was missed comes a moment later. */
export function withDeadlinesAhead(before: Tournament, now: number): Tournament {
  const soon = now + 5000;
  const tournament = now < before.dueAt ? before : withTimeToCheckIn(before, now);
  const { dueAt, pairAt, callAt } = tournament;
  const ahead = (at: number | undefined): number | undefined => at && Math.max(at, soon);
  return {
    ...tournament,
    dueAt: Math.max(dueAt, soon),
    pairAt: ahead(pairAt),
    callAt: ahead(callAt),
  };
}
