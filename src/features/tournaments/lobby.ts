import type { Person } from '../../ui/person.ts';
import type { Plan, Tournament } from './state.ts';

const LOBBY_MS = 120 * 60_000;

/** With `startsAt` it starts by itself. Otherwise it waits for Start. */
export function openLobby(
  plan: Plan,
  organiser: Person,
  now: number,
  startsAt?: number,
): Tournament {
  const empty = { entrants: [], pairings: [], results: [], slots: {}, gamesMade: 0, lastShowAt: 0 };
  return {
    ...plan,
    ...empty,
    organiser,
    phase: 'lobby',
    isScheduled: startsAt !== undefined,
    dueAt: startsAt ?? now + LOBBY_MS,
  };
}
