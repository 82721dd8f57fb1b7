import { indexes } from '../../records/keys.ts';
import type { KindWithHooks } from '../../store/kind-with-hooks.ts';
import { isInOwnBucket } from '../../store/store.ts';
import type { Transaction } from '../../store/transaction.ts';
import { FORGOTTEN, userIds } from '../../ui/person.ts';
import { inZone, wakeOf } from './calendar.ts';
import { type Timetable, timetableSchema } from './schedule.ts';

export const timetableKind: KindWithHooks<Timetable> = {
  prefix: 'schedules',
  format: 1,
  schema: timetableSchema,
  belongsAt: isInOwnBucket(/^schedules:\d+$/),
  listings(key, timetable) {
    const organisers = userIds(timetable?.schedules.map(({ organiser }) => organiser) ?? []);
    const rankings = [indexes.settings(guildOf(key)), ...new Set(organisers.map(indexes.ofPerson))];
    return rankings.map((ranking) => ({ ranking, member: key }));
  },
  wakeAt: wakeOf,
  /** The club's night goes on without its organiser. */
  async forget(transaction, key, userId) {
    const timetable = await transaction.unlessCorrupt(() => transaction.get(timetableKind, key));
    const schedules = timetable?.schedules.map((schedule) =>
      schedule.organiser.id === userId ? { ...schedule, organiser: FORGOTTEN } : schedule,
    );
    transaction.put(timetableKind, key, timetable && schedules && { ...timetable, schedules });
  },
};

export function timetableKey(guildId: string): string {
  return `schedules:${guildId}`;
}

export function guildOf(key: string): string {
  return key.split(':')[1] ?? '';
}

/** Runs in the commit that changes a server's zone. */
export async function moveSchedules(
  transaction: Transaction,
  { guildId, to, now }: { guildId: string; to: string; now: number },
): Promise<void> {
  const key = timetableKey(guildId);
  const [timetable] = await transaction.getAll(timetableKind, [key]);
  if (timetable) transaction.put(timetableKind, key, inZone(timetable, to, now));
}

/** Has each open lobby catch up with the settings that this commit changes. */
export async function lookAtLobbies(
  transaction: Transaction,
  guildId: string,
  now: number,
): Promise<void> {
  const key = timetableKey(guildId);
  const [timetable] = await transaction.getAll(timetableKind, [key]);
  if (!timetable) return;
  const schedules = timetable.schedules.map(({ lobby, ...schedule }) => ({
    ...schedule,
    lobby: lobby && { ...lobby, lookAt: now },
  }));
  transaction.put(timetableKind, key, { ...timetable, schedules });
}
