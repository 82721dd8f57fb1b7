import { type Context, type Game, next, type Roll, refuse, type Step } from '../../play/game.ts';
import { countdown } from '../../ui/markdown.ts';
import { type Person, userIds } from '../../ui/person.ts';
import type { BoardGame, Challenge, Match, Series, Terms } from './state.ts';

export const PAUSE_MS = 5 * 60_000;
/** Each challenge pings, so one person may send another only so many within the pause. */
const MAX_CHALLENGES = 3;

export interface Invitation extends Terms {
  readonly guest?: Person;
  /** Without it, the two players take turns to go first. */
  readonly first?: 'me' | 'them' | 'random';
  readonly role?: string;
}

export function startChallenge({ first, ...terms }: Invitation, context: Context): Challenge {
  const hostFirst = first === 'random' ? context.roll(2) === 1 : first !== 'them';
  const hostColour = hostFirst ? 'red' : 'black';
  const colourBy = first === 'random' ? 'chance' : first ? undefined : 'turn';
  const { by: host, now: since } = context;
  const calledAt = terms.role ? since : undefined;
  return { phase: 'challenge', host, hostColour, colourBy, calledAt, ...terms, since };
}

/** One for each pair of games, all different from each other and from those `used`. */
export function rollOpenings(
  game: BoardGame,
  games: number | undefined,
  roll: Roll,
  used: readonly string[] = [],
): string[] {
  const openings: string[] = [];
  while (openings.length * 2 < (games ?? 1))
    openings.push(game.rollOpening?.(roll, [...used, ...openings]) ?? '');
  return openings;
}

/** How a game begins, if not as a single one on an empty board. */
export interface Beginning {
  readonly opening?: string;
  readonly leg?: Match['leg'];
  /** The earlier games of its match, by this game's colours. */
  readonly score?: Series;
}

/** A game between two people who have agreed to it already, so that it needs no challenge. */
export function startMatch(
  red: Person,
  black: Person,
  terms: Terms,
  now: number,
  { opening = '', leg, score = terms.series }: Beginning = {},
): Match {
  const board = { moves: opening, given: opening.length || undefined, turn: opening.length };
  return {
    phase: 'match',
    red,
    black,
    ...board,
    since: now,
    ...termsOf(terms),
    leg,
    series: score,
  };
}

/** Gives a challenge's free seat to the computer, so that play starts at once. */
export function seatComputer(challenge: Challenge, level: string, now: number): Match {
  return { ...seat(challenge, { id: 'computer', name: '' }, now), level, colourBy: undefined };
}

export function seat(challenge: Challenge, guest: Person, now: number): Match {
  const { host, hostColour, colourBy, calledAt, games, openings } = challenge;
  const [red, black] = hostColour === 'red' ? [host, guest] : [guest, host];
  const leg = games ? { number: 1, of: games } : undefined;
  return {
    ...startMatch(red, black, challenge, now, { opening: openings?.[0], leg }),
    ...agreedTerms(challenge),
    colourBy: colourBy === 'turn' ? colourBy : undefined,
    calledAt,
  };
}

/** All that a challenge settled, which holds for each game that comes of it. */
export function agreedTerms(terms: Terms): Terms {
  const { games, openings, isPrivate } = terms;
  return { ...termsOf(terms), games, openings, isPrivate };
}

function termsOf(terms: Terms): Terms {
  const { turnSeconds, idleSeconds, isDaily, isBlitz, incrementSeconds, isFriendly } = terms;
  return { turnSeconds, idleSeconds, isDaily, isBlitz, incrementSeconds, isFriendly };
}

/** Red goes to whoever had black in the two players' last game, where neither chose a colour. */
export const turnabout: Game<Challenge | Match>['turnabout'] = {
  rivals(state) {
    if (state.colourBy !== 'turn') return undefined;
    if (state.phase === 'match') return [state.red.id, state.black.id];
    return state.guest && [state.host.id, state.guest.id];
  },
  settle(unsettled, wentFirst) {
    const state = { ...unsettled, colourBy: undefined };
    if (state.phase === 'challenge')
      return wentFirst === state.host.id ? { ...state, hostColour: 'black' } : state;
    return wentFirst === state.red.id ? { ...state, red: state.black, black: state.red } : state;
  },
};

/** One pending challenge for each pair. A closed one keeps the key, to limit how soon the next comes. */
export function pairKey(state: Challenge | Match): string | undefined {
  if (state.phase === 'match' || !state.guest) return undefined;
  const ids = userIds([state.host, state.guest]);
  return ids.length === 2 ? ids.sort().join(':') : undefined;
}

export function challengeAfter(
  earlier: Challenge | Match,
  wanted: Challenge | Match,
  now: number,
): Step<Challenge | Match> {
  if (earlier.phase === 'match' || wanted.phase === 'match') return next(wanted);
  if (!earlier.closed) return refuse('challenge.pending');
  if (wanted.host.id !== earlier.host.id) return next(wanted);
  const askedAt = [...(earlier.askedAt ?? []), earlier.since].filter((at) => now - at < PAUSE_MS);
  if (earlier.closed === 'declined' && askedAt.length > 0) {
    return refuse('challenge.justDeclined', { when: countdown(earlier.since + PAUSE_MS) });
  }
  if (askedAt.length < MAX_CHALLENGES) return next({ ...wanted, askedAt });
  const when = countdown(Math.min(...askedAt) + PAUSE_MS);
  return refuse('challenge.tooMany', { limit: MAX_CHALLENGES, when });
}
