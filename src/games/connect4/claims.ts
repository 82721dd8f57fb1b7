import type { Contest } from '../game.ts';
import { userIds } from '../person.ts';
import { countdown } from '../text.ts';
import { DECLINE_PAUSE_MS } from './challenge.ts';
import type { Connect4State } from './state.ts';

/** One pending challenge for each pair. A declined one keeps its claim, to hold the pause. */
export function claim(state: Connect4State): string | undefined {
  if (state.phase === 'match' || !state.guest) return undefined;
  if (state.closed && state.closed !== 'declined') return undefined;
  const ids = userIds([state.host, state.guest]);
  return ids.length === 2 ? ids.sort().join(':') : undefined;
}

export function contest(holder: Connect4State, wanted: Connect4State, now: number): Contest {
  if (holder.phase === 'match' || wanted.phase === 'match') return { type: 'take' };
  if (!holder.closed) {
    const text = 'There is already a challenge between you two. Answer or cancel that one first.';
    return { type: 'refuse', text };
  }
  const pauseEnds = holder.since + DECLINE_PAUSE_MS;
  if (wanted.host.id !== holder.host.id || now >= pauseEnds) return { type: 'take' };
  const text = `They declined just now. You can challenge them again ${countdown(pauseEnds)}.`;
  return { type: 'refuse', text };
}
