import { todayIn } from '../../../../base/calendar.ts';
import type { ChatParts } from '../../../../discord/boards/parts.ts';
import { nonceOf } from '../../../../discord/post-once.ts';
import { calendarOf } from '../../../../discord/zone.ts';
import type { Due } from '../../../../store/store.ts';
import { transact } from '../../../../store/transaction.ts';
import { puzzlerKind } from '../stored.ts';
import { afterWake, withReminderPlanned } from './plan.ts';
import { reminderView } from './view.ts';

/** Each try is committed before it is made, so that no other process makes it too. */
export async function sendStreakReminder(
  { store, time, messages, uiFor }: ChatParts,
  { bucket, key }: Due,
): Promise<void> {
  const userId = key.split(':')[2] ?? '';
  const woken = await transact(store, bucket, async (transaction) => {
    const [before, now] = [await transaction.get(puzzlerKind, key), time.now()];
    if (!before?.reminder || now < (before.reminder.wakeAt ?? Infinity)) {
      transaction.wake(key, before?.reminder?.wakeAt);
      return undefined;
    }
    const by = { id: userId, name: before.name };
    const calendar = await calendarOf(store, { place: before.reminder.place, by });
    const after = afterWake(before, calendar, now);
    transaction.put(puzzlerKind, key, after);
    return { ...after, calendar, today: todayIn(calendar, now) };
  });
  if (woken?.reminder?.sendingSince === undefined) return;

  const { reminder, streak, calendar, today } = woken;
  const screen = reminderView(reminder, streak, today.endsAt, uiFor(reminder.language));
  const nonce = nonceOf(`${key}:${today.day}`);
  const { status } = await messages.post(reminder.dmId, screen, nonce);
  if (status === 'failed') return;
  await transact(store, bucket, async (transaction) => {
    const stored = await transaction.get(puzzlerKind, key);
    if (!stored?.reminder) return;
    const lostReminder = { day: today.day, why: 'refused' } as const;
    const after =
      status === 'shown'
        ? withReminderPlanned(stored, calendar, time.now())
        : { ...stored, reminder: undefined, lostReminder };
    transaction.put(puzzlerKind, key, after);
  });
}
