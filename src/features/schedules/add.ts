import { type Interaction, mayRunEvents, Refusal } from '../../discord/interaction.ts';
import { retryWhileStoreFails } from '../../play/retry.ts';
import { trackServer } from '../../scheduler/jobs/servers.ts';
import { ENGLISH } from '../../ui/catalogues.ts';
import type { Plan } from '../tournaments/state.ts';
import { firstNight } from './calendar.ts';
import { openIfNear } from './catch-up.ts';
import { MAX_SCHEDULES, type Schedule } from './schedule.ts';
import { type ScheduleServices, withTimetable } from './timetable.ts';
import { listView, scheduleView } from './view.ts';
import { viewerOf } from './viewer.ts';
import type { When } from './when/read.ts';

/** Stores a schedule, and answers with its time as that was understood. */
export async function addSchedule(
  interaction: Interaction,
  { plan, when, repeat }: { plan: Plan; when: When; repeat: Schedule['repeat'] },
  services: ScheduleServices,
): Promise<void> {
  const { id, by, place, serverLocale: locale = ENGLISH, reply, ui, arrivedAt } = interaction;
  const { hour, minute } = when;
  const times = { repeat, hour, minute, next: firstNight(when) };
  const wanted: Schedule = { id, plan, organiser: by, place, locale, ...times, unjoined: 0 };
  const timetable = await retryWhileStoreFails(services, arrivedAt, () =>
    withTimetable(services, place.guildId ?? '', async (before, desk) => {
      // Another process may have heard the same command.
      if (before.schedules.some((other) => other.id === id)) return before;
      checkRoom(before.schedules, wanted, when, interaction);
      await trackServer(desk.transaction, place, desk.now);
      return { ...before, schedules: [...before.schedules, await openIfNear(desk, wanted)] };
    }),
  );
  const made = timetable.schedules.find((schedule) => schedule.id === id);
  await reply.whisper(
    made
      ? scheduleView(made, timetable.zone, viewerOf(interaction), ui.t('schedule.added'))
      : listView(timetable, viewerOf(interaction)),
  );
}

function checkRoom(
  others: readonly Schedule[],
  { place, repeat }: Schedule,
  { at }: When,
  interaction: Interaction,
): void {
  const hasOne = others.some(({ organiser }) => organiser.id === interaction.by.id);
  if (!mayRunEvents(interaction) && (repeat || hasOne)) throw new Refusal('schedule.oneForMembers');
  if (others.length >= MAX_SCHEDULES) throw new Refusal('schedule.full', { limit: MAX_SCHEDULES });
  const isTaken = others.some(
    (other) =>
      !other.stopped &&
      other.place.channelId === place.channelId &&
      (other.lobby?.at === at || (other.next?.at === at && !other.next.isSkipped)),
  );
  if (isTaken) throw new Refusal('schedule.taken');
}
