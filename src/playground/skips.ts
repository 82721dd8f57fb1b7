import { setTimeout } from 'node:timers/promises';
import { DAY_MS } from '../base/days.ts';
import { dateOf, dayIn, dayNumberOf, momentIn, UTC } from '../base/zones.ts';
import { sightOf } from './autoplay/sight.ts';
import type { ChatMessage } from './discord/model.ts';
import type { Skip } from './protocol.ts';
import type { Stage, Wakes } from './stage.ts';

/** A check-in opens ten minutes before its event. */
const LEAD_MS = 10 * 60_000;
/** By noon in UTC, a date has begun in every zone. */
const EVERYWHERE_HOUR = 12;
/** Or a game's every move would be a stop. */
const SHORTEST_STEP_MS = 5 * 60_000;
const RETRY_AHEAD_MS = 25_000;
const [POLL_MS, USUAL_WAIT_MS, LONGEST_WAIT_MS] = [20, 500, 3000];
const TIMESTAMP = /(?<=<t:)\d+/g;

/** How long a skip is. `messages` are those whose countdowns the person sees. */
export function lengthOf(skip: Skip, now: number, messages: readonly ChatMessage[]): number {
  if (skip === 'day') return DAY_MS;
  if (skip === 'week') return 7 * DAY_MS;
  if (skip === 'month') {
    const first = dateOf(dayIn('-12:00', now)).with({ day: 1 }).add({ months: 1 });
    return momentIn(UTC, dayNumberOf(first), EVERYWHERE_HOUR) - now;
  }
  const waitsIn = (message: ChatMessage): number[] =>
    (sightOf(message).text.match(TIMESTAMP) ?? [])
      .map((seconds) => Number(seconds) * 1000 - now)
      .filter((wait) => wait > 0);
  // A private answer is never brought up to date, so only the last counts, and only by itself.
  const shared = messages.filter(({ visibleTo }) => !visibleTo).flatMap(waitsIn);
  const waits =
    shared.length > 0 ? shared : (messages.map(waitsIn).findLast(({ length }) => length > 0) ?? []);
  if (waits.length === 0) throw new Error('No message in this channel is counting down.');
  const wait = Math.min(...waits);
  return wait > LEAD_MS ? wait - LEAD_MS : wait;
}

/** Stops at each of the bot's wakes on the way, or the skip would look like an outage to it. */
export async function letPass({ standIn, wakes }: Stage, ms: number): Promise<void> {
  const now = (): number => Date.now() + standIn.skippedMs;
  const end = now() + ms;
  while (now() < end) {
    const [wake] = (await wakes?.due(end, 1)) ?? [];
    const stop = Math.max(wake?.at ?? end, now() + SHORTEST_STEP_MS);
    standIn.skip(Math.max(0, Math.min(stop, end) - now()));
    if (wakes && now() < end) await untilAtRest(wakes, now);
  }
}

/** Work that is in hand keeps a wake a little ahead, in case it fails. */
async function untilAtRest(wakes: Wakes, now: () => number): Promise<void> {
  const from = Date.now();
  for (let waited = 0; waited < LONGEST_WAIT_MS; waited = Date.now() - from) {
    const ahead = waited < USUAL_WAIT_MS ? RETRY_AHEAD_MS : 0;
    if ((await wakes.due(now() + ahead, 1)).length === 0) return;
    await setTimeout(POLL_MS);
  }
}
