// When a game's clock runs, and when time is given back.
//
// A clock runs only while two things hold: the player has been shown their turn (`Sight`), and
// their input would have been heard (`Hearing`). Wherever either is in doubt, the player gains.
// A clock for one turn is restarted whole. A bank of time loses every second, so it is stricter.

import type { Sight } from './display.ts';
import type { Change } from './game.ts';
import type { Place } from './place.ts';
import type { StoredGame } from './stored-game.ts';

/** Whether input from a place would have reached this process, and been stored. */
export interface Hearing {
  /** While the answer is `unknown`, proof is on its way: ask again soon. */
  at(place: Place, moment: number): 'up' | 'down' | 'unknown';
  /** Since when nothing is known to have stood in the way. Undefined while something does. */
  since(place: Place): number | undefined;
}

/** What a wake must do about a game's clock. */
export type Verdict<Game> =
  /** Nothing is due. */
  | { readonly type: 'runs' }
  /** It cannot be judged yet. */
  | { readonly type: 'wait' }
  | { readonly type: 'refund' | 'restart'; readonly game: Game }
  /** The display must first look whether the game is still there. */
  | { readonly type: 'check'; readonly deadline: number }
  | { readonly type: 'timeout'; readonly change: Change<unknown> };

/** Undefined once the game is over. */
export function deadlineOf({ rules, state }: StoredGame): number | undefined {
  return rules.clock.deadline(state);
}

/** No deadline is judged while the game is being shown. */
export function clockWakeOf(game: StoredGame, { confirmBy }: Sight): number | undefined {
  return confirmBy ?? deadlineOf(game);
}

/** A bank runs only from the moment that its turn has been shown. */
export function onShown<Game extends StoredGame>(game: Game, now: number): Game {
  return bankRunsSince(game) === undefined ? game : restarted(game, now);
}

/** Someone who asks for their game back has not been looking at it. */
export function onResumed<Game extends StoredGame>(game: Game, now: number): Game {
  return restarted(game, now);
}

/** A player acts on a game that may not have shown their turn. For a bank, a doubt is enough. */
export function onInput<Game extends StoredGame>(game: Game, sight: Sight, now: number): Game {
  const isUnseen = bankRunsSince(game) === undefined ? isOutOfSight(sight) : !sight.isShown;
  return isUnseen ? restarted(game, now) : game;
}

/** Every way to show the game has been tried, and has failed. */
export function isOutOfSight({ isShown, confirmBy }: Sight): boolean {
  return !isShown && confirmBy === undefined;
}

/**
 * Gives a bank back whatever it lost before the end of the last outage. Store the result as it
 * is: the turn has been shown already, and saving it as a step would start its clock once more.
 */
export function refundOutage<Game extends StoredGame>(game: Game, upSince: number): Game {
  return upSince > (bankRunsSince(game) ?? Infinity) ? restarted(game, upSince) : game;
}

export function onWake<Game extends StoredGame>(
  game: Game,
  sight: Sight,
  hearing: Hearing,
  now: number,
): Verdict<Game> {
  if (sight.confirmBy !== undefined) {
    // It was never confirmed, so this turn may not have been shown.
    return now >= sight.confirmBy
      ? { type: 'restart', game: restarted(game, now) }
      : { type: 'runs' };
  }
  const deadline = deadlineOf(game) ?? Infinity;
  if (sight.checkedFor === deadline && now >= deadline) return timeOut(game, sight, now);
  if (now >= deadline) {
    const state = hearing.at(game.place, deadline);
    if (state === 'unknown') return { type: 'wait' };
    if (state === 'down') return { type: 'restart', game: restarted(game, now) };
  }
  const refunded = refundOutage(game, hearing.since(game.place) ?? -Infinity);
  if (refunded !== game) return { type: 'refund', game: refunded };
  if (now < deadline) return { type: 'runs' };
  const hasLoser = game.rules.clock.abandon?.(game.state) !== undefined;
  return hasLoser ? { type: 'check', deadline } : timeOut(game, sight, now);
}

/** Nobody loses a game that cannot be shown, unless it keeps vanishing. Even then it is not rated. */
function timeOut({ rules, state }: StoredGame, sight: Sight, now: number): Verdict<never> {
  const abandoned = !sight.isShown && !sight.isGivenUp && rules.clock.abandon?.(state);
  const change = abandoned
    ? { state: abandoned }
    : rules.clock.timeOut(state, now, !sight.isShown || sight.isUnchecked);
  return { type: 'timeout', change };
}

function bankRunsSince({ rules, state }: StoredGame): number | undefined {
  return rules.clock.bankRunsSince?.(state);
}

function restarted<Game extends StoredGame>(game: Game, from: number): Game {
  if (game.endedAt !== undefined) return game;
  return { ...game, state: game.rules.clock.restart(game.state, from) };
}
