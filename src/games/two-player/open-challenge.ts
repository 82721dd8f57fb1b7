// How a challenge to anyone finds an opponent in a quiet channel.

import { type Change, changed, next, type Reminder, type Step, stale } from '../../play/game.ts';
import { mention } from '../../ui/person.ts';
import { text } from '../../ui/text.ts';
import { seat, seatComputer } from './challenge.ts';
import { opposite } from './colour.ts';
import {
  type BoardGame,
  type Challenge,
  DAILY,
  dueAt,
  incrementOf,
  type Match,
  type Terms,
} from './state.ts';

/** A server's role is pinged no oftener than this. */
const ROLE_PAUSE_MS = 30 * 60_000;
/** The offer to keep a challenge stands for this share of its life. */
const LAPSING_SHARE = 0.2;
/** The click must have been answered before its token can post a board. */
const MEANWHILE_PAUSE_MS = 1000;

export const RENEWALS = ['keep', 'meanwhile'] as const;
export type Renewal = (typeof RENEWALS)[number];

export function isOpen(state: Challenge | Match): state is Challenge & { guest: undefined } {
  return state.phase === 'challenge' && !state.guest && !state.closed;
}

/** Makes one game of two open challenges, if each host would get what they asked for. */
export function pair(
  waiting: Challenge | Match,
  wanted: Challenge | Match,
  now: number,
): { waiting: Challenge; wanted: Match } | undefined {
  if (!isOpen(waiting) || !isOpen(wanted) || now >= dueAt(waiting)) return undefined;
  if (waiting.host.id === wanted.host.id || essenceOf(waiting) !== essenceOf(wanted))
    return undefined;
  const bothInsist = !waiting.colourBy && !wanted.colourBy;
  if (bothInsist && waiting.hostColour !== opposite(wanted.hostColour)) return undefined;
  const [challenge, guest] =
    firmnessOf(wanted) > firmnessOf(waiting) ? [wanted, waiting.host] : [waiting, wanted.host];
  // A new challenge that is paired at once has pinged no role.
  const calledAt = wanted.renewals ? wanted.calledAt : undefined;
  return {
    waiting: { ...waiting, closed: 'paired', since: now },
    wanted: { ...seat(challenge, guest, now), calledAt },
  };
}

function essenceOf(terms: Terms): string {
  const { turnSeconds, isDaily, isBlitz, isFriendly, games, openings } = terms;
  const increment = isBlitz ? incrementOf(terms) : undefined;
  return [turnSeconds, increment, !isDaily, !isFriendly, games, !openings].join();
}

function firmnessOf({ colourBy }: Challenge): number {
  return ['turn', 'chance', undefined].indexOf(colourBy);
}

/** An open challenge first asks its host whether to keep it. */
export function deadlineOfChallenge(challenge: Challenge): number {
  return isOpen(challenge) && !challenge.isLapsing ? lapsingFrom(challenge) : dueAt(challenge);
}

function lapsingFrom(challenge: Challenge): number {
  return dueAt(challenge) - challenge.idleSeconds * 1000 * LAPSING_SHARE;
}

export function lapse(challenge: Challenge, now: number): Change<Challenge> {
  const isEarly = now < dueAt(challenge);
  return {
    state: isEarly
      ? { ...challenge, isLapsing: true }
      : { ...challenge, closed: 'expired', since: now },
  };
}

/** An edit notifies nobody, so the host is reminded of the offer. */
export function lapseReminder(game: BoardGame, challenge: Challenge): Reminder | undefined {
  if (!challenge.isLapsing || challenge.closed) return undefined;
  const { host, renewals = 0, isDaily } = challenge;
  return {
    player: host,
    // Before the first turn of its game.
    turn: -1 - renewals,
    at: lapsingFrom(challenge),
    isSlow: isDaily === true,
    text: () => text('challenge.reminder', { player: mention(host), game: text(game.words.title) }),
  };
}

/** The host's answer to that offer. Either way the challenge starts afresh. */
export function renew(
  { defaultLevel }: BoardGame,
  challenge: Challenge,
  how: Renewal,
  now: number,
): Step<Challenge> {
  if (!challenge.isLapsing) return stale;
  const renewals = (challenge.renewals ?? 0) + 1;
  const state = { ...challenge, isLapsing: undefined, renewals, since: now };
  if (how === 'keep')
    return next({ ...state, ...DAILY, isBlitz: undefined, incrementSeconds: undefined });
  if (!defaultLevel) return stale;
  // Untimed, so that it can be left for the real game, and private, so that it buries no challenge.
  const { host, turnSeconds, idleSeconds } = challenge;
  const showAt = now + MEANWHILE_PAUSE_MS;
  const terms = { turnSeconds, idleSeconds, isPrivate: true };
  const alone = { phase: 'challenge', host, hostColour: 'red', ...terms, since: now } as const;
  const follow = {
    type: 'follow',
    state: seatComputer(alone, defaultLevel, showAt),
    showAt,
  } as const;
  return changed({ state, effects: [follow] });
}

/** Takes the role's ping off a challenge that comes too soon after the last that had one. */
export function callAfter(earlier: Challenge | Match, wanted: Challenge, now: number): Challenge {
  const isTooSoon = now - (earlier.calledAt ?? -Infinity) < ROLE_PAUSE_MS;
  return isTooSoon ? { ...wanted, role: undefined, calledAt: undefined } : wanted;
}
