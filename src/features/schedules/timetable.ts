import { UTC } from '../../base/zones.ts';
import type { ChatGame } from '../../discord/boards/chat-game.ts';
import { paint } from '../../discord/boards/paint.ts';
import type { ChatParts } from '../../discord/boards/parts.ts';
import type { Services } from '../../discord/command.ts';
import { settingsKey, settingsKind } from '../../discord/server-settings.ts';
import { encode } from '../../store/document.ts';
import { bucketOf } from '../../store/store.ts';
import { type Transaction, transact } from '../../store/transaction.ts';
import { inZone, wakeOf } from './calendar.ts';
import { catchUp } from './catch-up.ts';
import type { Desk } from './lobbies.ts';
import type { Timetable } from './schedule.ts';
import { timetableKey, timetableKind } from './stored.ts';

export type ScheduleServices = Services & ChatParts;
export type TimetableParts = ChatParts & Pick<Services, 'roll'>;

/**
 * The one way that a server's schedules change. It brings them up to date, applies `change`, and
 * commits the result together with any lobby that either opened. Then it posts those, so that an
 * answer which follows is not pushed off a phone's screen.
 */
export async function withTimetable(
  parts: TimetableParts,
  guildId: string,
  change: (timetable: Timetable, desk: Desk) => Timetable | Promise<Timetable>,
  isWake = false,
): Promise<Timetable> {
  const { store, games, time, roll, log } = parts;
  const key = timetableKey(guildId);
  const work = async (transaction: Transaction): Promise<[Timetable, ChatGame[]]> => {
    await transaction.load([key, settingsKey(guildId)]);
    const stored = await transaction.get(timetableKind, key);
    const [found] = await transaction.getAll(settingsKind, [settingsKey(guildId)]);
    // Settings that cannot be read must not move every night to UTC.
    const zone = (found ? found.timezone : stored?.zone) ?? UTC;
    const [settings, now] = [found ?? {}, time.now()];
    const desk: Desk = { transaction, games, settings, zone, now, roll, newLobbies: [] };
    const known = inZone(stored ?? { zone, schedules: [], bulletins: [] }, zone, now);
    const timetable = await change(await caughtUp(desk, known), desk);

    const isEmpty = timetable.schedules.length + timetable.bulletins.length === 0;
    const kept = isEmpty ? undefined : timetable;
    const [was, is] = [stored, kept].map((each) => each && encode(timetableKind, each));
    if (was !== is) transaction.put(timetableKind, key, kept);
    else if (isWake) transaction.wake(key, wakeOf(timetable));
    const lobbies = await Promise.all(desk.newLobbies.map((id) => games.get(transaction, id)));
    return [timetable, lobbies.filter((lobby) => lobby !== undefined)];
  };
  const [timetable, lobbies] = await transact(store, bucketOf(guildId), work, log);
  await Promise.all(lobbies.map((lobby) => paint(parts, lobby)));
  return timetable;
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
