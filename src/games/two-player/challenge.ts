import { type Context, next, refuse, type Step, stale } from '../../play/game.ts';
import { countdown } from '../../ui/markdown.ts';
import { FORGOTTEN, type Person, userIds } from '../../ui/person.ts';
import { opposite } from './colour.ts';
import {
  type BoardGame,
  type Challenge,
  colourOf,
  isOver,
  type Match,
  type Series,
  seriesAfter,
  type Terms,
} from './state.ts';

export const PAUSE_MS = 5 * 60_000;
/** Each challenge pings, so one person may send another only so many within the pause. */
const MAX_CHALLENGES = 3;

export const ANSWERS = ['accept', 'decline', 'cancel', 'computer'] as const;
export type Answer = (typeof ANSWERS)[number];

export interface Invitation extends Terms {
  readonly guest?: Person;
  readonly first: 'me' | 'them' | 'random';
}

export function startChallenge({ first, ...terms }: Invitation, context: Context): Challenge {
  const hostFirst = first === 'random' ? context.roll(2) === 1 : first === 'me';
  const hostColour = hostFirst ? 'red' : 'black';
  return { phase: 'challenge', host: context.by, hostColour, ...terms, since: context.now };
}

export function answerChallenge(
  game: BoardGame,
  state: Challenge | Match,
  answer: Answer,
  { by, now }: Context,
): Step<Challenge | Match> {
  const command = game.kind;
  if (state.phase === 'match') {
    return colourOf(state, by) ? stale : refuse('challenge.seatTaken', { command });
  }
  const isHost = by.id === state.host.id;
  const isGuest = by.id === state.guest?.id;
  if (state.closed) {
    const isRepeat =
      (state.closed === 'cancelled' && answer === 'cancel') ||
      (state.closed === 'declined' && answer === 'decline');
    return isRepeat ? stale : refuse('challenge.closed', { command });
  }
  if (!isHost && !isGuest && (state.guest || answer === 'decline')) {
    return refuse('challenge.notInvited', { command });
  }
  const isForHost = answer === 'cancel' || answer === 'computer';
  if (isHost !== isForHost) return refuse(isHost ? 'challenge.ownChallenge' : 'challenge.notHost');
  switch (answer) {
    case 'accept':
      return next(seat(state, by, now));
    case 'computer':
      return game.defaultLevel ? next(seatComputer(state, game.defaultLevel, now)) : stale;
    default:
      return next({ ...state, closed: answer === 'cancel' ? 'cancelled' : 'declined', since: now });
  }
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
  return { ...seat(challenge, { id: 'computer', name: '' }, now), level };
}

function seat(challenge: Challenge, guest: Person, now: number): Match {
  const { host, hostColour } = challenge;
  const [red, black] = hostColour === 'red' ? [host, guest] : [guest, host];
  return startMatch(red, black, challenge, now);
}

function termsOf(terms: Terms): Terms {
  const { turnSeconds, idleSeconds, isDaily, isBlitz, incrementSeconds, isFriendly } = terms;
  return { turnSeconds, idleSeconds, isDaily, isBlitz, incrementSeconds, isFriendly };
}

/** The next game of a series: the same two players, with colours swapped. */
export function challengeAgain(
  game: BoardGame,
  match: Challenge | Match,
  { by, now }: Context,
): Step<Challenge | Match> {
  if (match.phase !== 'match') return refuse('match.unfinished');
  const colour = colourOf(match, by);
  if (!colour) return refuse('match.spectator', { command: game.kind });
  if (!isOver(game, match)) return refuse('match.unfinished');
  const guest = match[opposite(colour)];
  if (guest.id === FORGOTTEN.id) return refuse('match.opponentGone', { command: game.kind });
  const { red, black, tie } = seriesAfter(game, match);
  const challenge: Challenge = {
    phase: 'challenge',
    host: by,
    hostColour: opposite(colour),
    guest,
    ...termsOf(match),
    series: { red: black, black: red, tie },
    since: now,
  };
  return next(match.level ? seatComputer(challenge, match.level, now) : challenge);
}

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
