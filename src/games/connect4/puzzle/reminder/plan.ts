import { type Calendar, endOfDay, todayIn } from '../../../../base/calendar.ts';
import { NONCE_LIFE_MS } from '../../../../discord/delivery.ts';
import type { Puzzler } from '../state.ts';
import { lastChance } from '../streak.ts';
import { HOURS_OF_NOTICE } from './state.ts';

const NOTICE_MS = HOURS_OF_NOTICE * 3_600_000;
const RETRY_MS = 8000;

/** Sets the reminder's next wake, from the streak as it stands. */
export function withReminderPlanned(puzzler: Puzzler, calendar: Calendar, now: number): Puzzler {
  const { reminder } = puzzler;
  if (!reminder) return puzzler;
  const { day, excused } = todayIn(calendar, now);
  const last = lastChance(puzzler, excused);
  // No change of zone ends a streak before tomorrow's end, so a wake by then is never too late.
  const wakeAt =
    last >= day && reminder.sentOn !== last
      ? endOfDay(calendar, Math.min(last, day + 1)) - NOTICE_MS
      : undefined;
  return { ...puzzler, reminder: { ...reminder, wakeAt, sendingSince: undefined } };
}

/** What a wake stores. If its reminder has `sendingSince`, the waker must now send it. */
export function afterWake(puzzler: Puzzler, calendar: Calendar, now: number): Puzzler {
  const { reminder } = puzzler;
  if (!reminder) return puzzler;
  const { day, excused, endsAt } = todayIn(calendar, now);
  const last = lastChance(puzzler, excused);
  const { sendingSince = now } = reminder;
  const planned = withReminderPlanned(puzzler, calendar, now);
  if (last < day || now - sendingSince >= NONCE_LIFE_MS)
    return { ...planned, lostReminder: { day, why: 'failed' } };
  const isOwed = reminder.sendingSince !== undefined || reminder.sentOn !== day;
  if (last > day || now < endsAt - NOTICE_MS || !isOwed) return planned;
  return {
    ...puzzler,
    reminder: { ...reminder, sentOn: day, sendingSince, wakeAt: now + RETRY_MS },
  };
}
