// A tournament before its start. A scheduled one calls its players shortly before, to check in.

import { DAY_MS } from '../../base/days.ts';
import type { Change } from '../../play/game.ts';
import type { Person } from '../../ui/person.ts';
import { formatOf } from './formats/index.ts';
import { callNotice, tooFewNotice } from './notices.ts';
import { type Entrant, nextCheck, type Plan, type Tournament } from './state.ts';

const MINUTE_MS = 60_000;
const LOBBY_MS = 120 * MINUTE_MS;
/** A league is for a quiet server, where few see a message on the day that it is posted. */
const LEAGUE_LOBBY_MS = 3 * DAY_MS;
export const CHECK_IN_MINUTES = 10;
/** What is left to check in when an outage has taken the rest. */
const LATE_CHECK_IN_MS = 5 * MINUTE_MS;
/** After this, the evening is over. */
const LATEST_START_MS = 60 * MINUTE_MS;

/** With `startsAt` it starts by itself. Otherwise it waits for Start. */
export function openLobby(
  plan: Plan,
  organiser: Person,
  now: number,
  startsAt?: number,
): Tournament {
  const empty = { entrants: [], pairings: [], results: [], slots: {}, gamesMade: 0, lastShowAt: 0 };
  const lobby = { ...plan, ...empty, organiser, phase: 'lobby' } as const;
  if (startsAt === undefined) {
    const closesAt = now + (formatOf(plan).isSelfPaced ? LEAGUE_LOBBY_MS : LOBBY_MS);
    return { ...lobby, isScheduled: false, dueAt: Math.min(closesAt, plan.until ?? Infinity) };
  }
  const callAt = Math.max(now, startsAt - CHECK_IN_MINUTES * MINUTE_MS);
  const isFarOff = callAt > now || undefined;
  return { ...lobby, isScheduled: true, dueAt: startsAt, startsAt, callAt, isFarOff };
}

/** Whether those who are not checked in would be left out, if it started now. */
export function isCheckingIn(tournament: Tournament): boolean {
  const { phase, startsAt, isFarOff } = tournament;
  return (
    phase === 'lobby' && startsAt !== undefined && !isFarOff && !formatOf(tournament).isSelfPaced
  );
}

/** Those who would be paired, if it started now. */
export function readyIn(tournament: Tournament): Entrant[] {
  const { entrants } = tournament;
  return isCheckingIn(tournament) ? entrants.filter(({ isCheckedIn }) => isCheckedIn) : entrants;
}

/** `begin` follows once the ratings and the thread are known. */
export function closeLobby(tournament: Tournament, now: number): Tournament {
  return {
    ...tournament,
    entrants: readyIn(tournament),
    phase: 'starting',
    dueAt: nextCheck(tournament, now),
    callAt: undefined,
    isFarOff: undefined,
  };
}

export function atLobbyDeadline(tournament: Tournament, now: number): Change<Tournament> {
  const { isScheduled, startsAt = now, callAt, dueAt } = tournament;
  if (now > startsAt + LATEST_START_MS && !formatOf(tournament).isSelfPaced)
    return { state: { ...tournament, phase: 'expired', expiredBy: 'outage' } };
  if (callAt !== undefined) {
    const called = withTimeToCheckIn(
      { ...tournament, callAt: undefined, isFarOff: undefined },
      now,
    );
    return { state: called, effects: [callNotice(called, isCheckingIn(called))] };
  }
  if (now < dueAt) return { state: tournament };
  if (isScheduled && readyIn(tournament).length >= 2) return { state: closeLobby(tournament, now) };
  const expiredBy = tournament.entrants.length >= 2 && isScheduled ? 'checkIn' : undefined;
  const state: Tournament = { ...tournament, phase: 'expired', expiredBy };
  return { state, effects: isScheduled ? [tooFewNotice(state, readyIn(tournament))] : [] };
}

/** Nobody is left out for a check-in that the bot could not have heard. */
export function withTimeToCheckIn(tournament: Tournament, now: number): Tournament {
  const { entrants, dueAt } = tournament;
  return readyIn(tournament).length < entrants.length
    ? { ...tournament, dueAt: Math.max(dueAt, now + LATE_CHECK_IN_MS) }
    : tournament;
}
