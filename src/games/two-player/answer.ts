import {
  type Context,
  changed,
  type Effect,
  next,
  refuse,
  type Step,
  stale,
} from '../../play/game.ts';
import { seat, seatComputer } from './challenge.ts';
import { RENEWALS, renew } from './open-challenge.ts';
import { type BoardGame, type Challenge, colourOf, type Match } from './state.ts';

export const ANSWERS = ['accept', 'decline', 'cancel', 'computer', ...RENEWALS] as const;
export type Answer = (typeof ANSWERS)[number];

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
  const isForHost = answer !== 'accept' && answer !== 'decline';
  if (isHost !== isForHost) return refuse(isHost ? 'challenge.ownChallenge' : 'challenge.notHost');
  switch (answer) {
    case 'accept':
      return changed({ state: seat(state, by, now), effects: newsFor(state) });
    case 'keep':
    case 'meanwhile':
      return renew(game, state, answer, now);
    case 'computer':
      return game.defaultLevel ? next(seatComputer(state, game.defaultLevel, now)) : stale;
    default:
      return next({ ...state, closed: answer === 'cancel' ? 'cancelled' : 'declined', since: now });
  }
}

/** A host who has kept a challenge is no longer looking at it. */
function newsFor({ renewals, host }: Challenge): Effect[] {
  return renewals ? [{ type: 'notify', userIds: [host.id], key: 'notice.accepted' }] : [];
}
