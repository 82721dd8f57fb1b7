import { type Interaction, Refusal } from '../../discord/interaction.ts';
import type { Expected } from '../../discord/reply.ts';
import { retryWhileStoreFails } from '../../play/retry.ts';
import { wholeNumber } from '../../ui/button-id.ts';
import { checkMayOpen } from '../tournaments/open.ts';
import { firstNight, nightFrom } from './calendar.ts';
import { openIfNear } from './catch-up.ts';
import { callOff, type Desk, gameOf, type LobbyGame, repost } from './lobbies.ts';
import type { Schedule } from './schedule.ts';
import { type ScheduleServices, withTimetable } from './timetable.ts';
import { listView, scheduleView } from './view.ts';
import { viewerOf } from './viewer.ts';
import type { Verb } from './words.ts';

interface Click {
  readonly desk: Desk;
  readonly interaction: Interaction;
  /** The night that the button was drawn for, so that an old button skips no other. */
  readonly day: number | undefined;
}

/** Each returns the schedule to keep, and does nothing more if it is repeated. */
type Change = (schedule: Schedule, click: Click) => Schedule | Promise<Schedule | undefined>;

const CHANGES: Readonly<Record<Verb, Change>> = {
  list: (schedule) => schedule,
  show: (schedule) => schedule,
  async skip(schedule, { desk, interaction, day }) {
    const { lobby } = schedule;
    if (!lobby || lobby.day !== day) return withSkip(schedule, day, true);
    await callOff(desk, lobby, interaction.by);
    return { ...schedule, lobby: undefined };
  },
  unskip: (schedule, { day }) => withSkip(schedule, day, undefined),
  async stop(schedule, { desk, interaction }) {
    const { lobby, next } = schedule;
    if (lobby) await callOff(desk, lobby, interaction.by);
    // A night that was called off is still to come if the schedule resumes in time.
    return {
      ...schedule,
      stopped: 'byHand',
      lobby: undefined,
      next: lobby ? firstNight(lobby) : next,
    };
  },
  resume,
  revive: resume,
  async move(schedule, { desk, interaction: { place, botMayMakeThread: mayMakeThread } }) {
    const moved = { ...schedule, place, plan: { ...schedule.plan, mayMakeThread } };
    const game = schedule.lobby && (await gameOf(desk, schedule.lobby));
    const lobby =
      schedule.lobby && game && game.place.channelId !== place.channelId
        ? await repost(desk, moved, schedule.lobby, game, place)
        : schedule.lobby;
    return { ...moved, lobby, isShutOut: undefined };
  },
  async delete({ lobby }, { desk, interaction }) {
    if (lobby) await callOff(desk, lobby, interaction.by);
    return undefined;
  },
};

function withSkip(schedule: Schedule, day: number | undefined, isSkipped?: true): Schedule {
  const { next } = schedule;
  return next && next.day === day ? { ...schedule, next: { ...next, isSkipped } } : schedule;
}

function resume(schedule: Schedule, { desk }: Click): Schedule | Promise<Schedule> {
  if (!schedule.stopped || !schedule.next) return schedule;
  const next = firstNight(nightFrom(schedule.next.day, desk.now, schedule, desk.zone));
  return openIfNear(desk, { ...schedule, stopped: undefined, unjoined: 0, next });
}

function isVerb(word: string): word is Verb {
  return Object.hasOwn(CHANGES, word);
}

export function answerExpected([verb]: readonly string[]): Expected {
  return verb === 'revive' ? 'whisper' : 'update';
}

export async function onScheduleClick(
  interaction: Interaction,
  words: readonly string[],
  services: ScheduleServices,
): Promise<void> {
  const [verb = '', id, day] = words;
  const { place, reply, ui, arrivedAt } = interaction;
  const { guildId } = place;
  if (!isVerb(verb) || !guildId) throw new Refusal('trouble.unknownButton');
  if (verb === 'move') await checkMayOpen(interaction, services);
  const viewer = viewerOf(interaction);
  let lobbyBefore: LobbyGame | undefined;
  const timetable = await retryWhileStoreFails(services, arrivedAt, () =>
    withTimetable(services, guildId, async (before, desk) => {
      const chosen = before.schedules.find((schedule) => schedule.id === id);
      if (!chosen) return before;
      if (!viewer.mayChange(chosen)) throw new Refusal('schedule.notHost');
      lobbyBefore = chosen.lobby && (await gameOf(desk, chosen.lobby));
      const changed = await CHANGES[verb](chosen, { desk, interaction, day: wholeNumber(day) });
      const schedules = before.schedules.flatMap((each) =>
        each === chosen ? (changed ?? []) : each,
      );
      return { ...before, schedules };
    }),
  );
  const shown = timetable.schedules.find((schedule) => schedule.id === id);
  const hasCalledOff = lobbyBefore && !shown?.lobby;
  await reply[answerExpected(words) === 'whisper' ? 'whisper' : 'update'](
    shown
      ? scheduleView(
          shown,
          timetable.zone,
          viewer,
          hasCalledOff ? ui.t('schedule.calledOff') : undefined,
        )
      : listView(timetable, viewer, id && ui.t('schedule.gone')),
  );
  if (verb === 'move' && lobbyBefore?.chat.message && lobbyBefore.id !== shown?.lobby?.gameId)
    await services.messages.delete(lobbyBefore.place.channelId, lobbyBefore.chat.message.id);
}
