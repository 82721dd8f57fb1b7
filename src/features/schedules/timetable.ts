import { UTC } from '../../base/zones.ts';
import type { Services } from '../../discord/command.ts';
import { settingsKey, settingsKind } from '../../discord/server-settings.ts';
import { encode } from '../../store/document.ts';
import { bucketOf } from '../../store/store.ts';
import { transact } from '../../store/transaction.ts';
import { inZone, wakeOf } from './calendar.ts';
import { catchUp } from './catch-up.ts';
import type { Desk } from './lobbies.ts';
import type { Timetable } from './schedule.ts';
import { timetableKey, timetableKind } from './stored.ts';

export type TimetableParts = Pick<Services, 'store' | 'games' | 'time' | 'roll' | 'log'>;

/**
 * The one way that a server's schedules change. It brings them up to date, applies `change`, and
 * commits the result together with any lobby that either opened.
 */
export function withTimetable(
  { store, games, time, roll, log }: TimetableParts,
  guildId: string,
  change: (timetable: Timetable, desk: Desk) => Timetable | Promise<Timetable>,
  isWake = false,
): Promise<Timetable> {
  const key = timetableKey(guildId);
  return transact(
    store,
    bucketOf(guildId),
    async (transaction) => {
      await transaction.load([key, settingsKey(guildId)]);
      const stored = await transaction.get(timetableKind, key);
      const [settings] = await transaction.getAll(settingsKind, [settingsKey(guildId)]);
      // Settings that cannot be read must not move every night to UTC.
      const zone = settings?.timezone ?? (settings ? UTC : (stored?.zone ?? UTC));
      const desk = { transaction, games, settings: settings ?? {}, zone, now: time.now(), roll };
      const known = inZone(stored ?? { zone, schedules: [], bulletins: [] }, zone, desk.now);
      const timetable = await change(await caughtUp(desk, known), desk);

      const isEmpty = timetable.schedules.length + timetable.bulletins.length === 0;
      const kept = isEmpty ? undefined : timetable;
      const [was, is] = [stored, kept].map((each) => each && encode(timetableKind, each));
      if (was !== is) transaction.put(timetableKind, key, kept);
      else if (isWake) transaction.wake(key, wakeOf(timetable));
      return timetable;
    },
    log,
  );
}

async function caughtUp(desk: Desk, before: Timetable): Promise<Timetable> {
  const timetable: Timetable = { ...before, schedules: [], bulletins: [...before.bulletins] };
  for (const each of before.schedules) {
    const { schedule, bulletins } = await catchUp(desk, each);
    if (schedule.next || schedule.lobby) timetable.schedules.push(schedule);
    timetable.bulletins.push(...bulletins);
  }
  return timetable;
}
