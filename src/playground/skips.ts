import { DAY_MS } from '../base/days.ts';
import { dateOf, dayIn, dayNumberOf, momentIn, UTC } from '../base/zones.ts';
import { sightOf } from './autoplay/sight.ts';
import type { ChatMessage } from './discord/model.ts';
import type { Skip } from './protocol.ts';

/** A check-in opens ten minutes before its event. */
const LEAD_MS = 10 * 60_000;
/** By noon in UTC, a date has begun in every zone. */
const EVERYWHERE_HOUR = 12;
const TIMESTAMP = /(?<=<t:)\d+/g;

/** How long a skip is. `messages` are those whose countdowns the person sees. */
export function lengthOf(skip: Skip, now: number, messages: readonly ChatMessage[]): number {
  if (skip === 'day') return DAY_MS;
  if (skip === 'week') return 7 * DAY_MS;
  if (skip === 'month') {
    const first = dateOf(dayIn('-12:00', now)).with({ day: 1 }).add({ months: 1 });
    return momentIn(UTC, dayNumberOf(first), EVERYWHERE_HOUR) - now;
  }
  const waits = messages
    .flatMap((message) => sightOf(message).text.match(TIMESTAMP) ?? [])
    .map((seconds) => Number(seconds) * 1000 - now)
    .filter((wait) => wait > 0);
  if (waits.length === 0) throw new Error('No message in this channel is counting down.');
  const wait = Math.min(...waits);
  return wait > LEAD_MS ? wait - LEAD_MS : wait;
}
