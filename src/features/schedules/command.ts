// `/tournament`: whether it lists the schedules, opens a lobby now, or plans one for later.

import { DAY_MS } from '../../base/days.ts';
import { dateInWords, dateOf, dayIn, nameOfZone, UTC } from '../../base/zones.ts';
import type { Asker, Option, Services, Suggestion } from '../../discord/command.ts';
import { type Interaction, Refusal } from '../../discord/interaction.ts';
import { type ServerSettings, settingsOf } from '../../discord/server-settings.ts';
import type { Game } from '../../play/game.ts';
import { escapeText } from '../../ui/markdown.ts';
import { languageOf } from '../../ui/translator.ts';
import { formatOf } from '../tournaments/formats/index.ts';
import { checkMayOpen, openTournament } from '../tournaments/open.ts';
import { PLAN_OPTIONS, type PlanOptions, planFrom } from '../tournaments/plan.ts';
import { addSchedule } from './add.ts';
import { DAYS_BETWEEN, MINUTE_MS } from './calendar.ts';
import { listSchedules } from './list.ts';
import { REPEATS, type Schedule } from './schedule.ts';
import type { ScheduleServices } from './timetable.ts';
import { type Clock, clockInDigits } from './when/clock.ts';
import { LONGEST_TIME, type Reading, readWhen, type When } from './when/read.ts';
import { nameOfWeekday } from './when/words.ts';

import { exampleTime } from './words.ts';

const END_OF_DAY: Clock = { hour: 23, minute: 59 };
const [, MAX_LEAGUE_DAYS] = PLAN_OPTIONS.days.range;

export const TIME_OPTIONS = {
  at: {
    type: 'text',
    description: 'command.tournament.at',
    maxLength: LONGEST_TIME,
    suggest: suggestTime,
  },
  repeat: {
    type: 'choice',
    description: 'command.tournament.repeat',
    choices: REPEATS,
    choiceNames: { daily: 'choice.everyDay' },
  },
  until: {
    type: 'text',
    description: 'command.tournament.until',
    maxLength: LONGEST_TIME,
    suggest: (typed, asker, services) => suggestTime(typed, asker, services, END_OF_DAY),
  },
  start: { type: 'integer', description: 'command.tournament.start', range: [1, 7 * 24 * 60] },
} as const satisfies Record<string, Option>;

interface Options extends PlanOptions {
  readonly at?: string;
  readonly repeat?: Schedule['repeat'];
  readonly until?: string;
  readonly start?: number;
}

export async function answerTournament(
  tournament: Game,
  interaction: Interaction,
  options: Options,
  services: ScheduleServices,
): Promise<void> {
  const { at, repeat, start } = options;
  if (Object.keys(options).length === 0) return listSchedules(interaction, services);
  const now = services.time.now();
  if (at === undefined) {
    if (repeat) throw new Refusal('schedule.repeatNeedsAt');
    const length = leagueLength(options, now + (start ?? 0) * MINUTE_MS, interaction, now);
    return openTournament(tournament, interaction, { ...options, ...length }, services);
  }
  await checkMayOpen(interaction, services);
  if (start) throw new Refusal('schedule.atAndStart');
  const when = read(at, interaction, { now, isDaily: repeat === 'daily' });
  const length = leagueLength(options, when.at, interaction, now);
  const plan = planFrom({ ...options, ...length }, interaction, services);
  return addSchedule(interaction, { plan, when, repeat }, services);
}

/** How long a league lasts. One that repeats closes before the next begins. */
function leagueLength(
  { format = 'knockout', until, days, repeat }: Options,
  startsAt: number,
  interaction: Interaction,
  now: number,
): Pick<PlanOptions, 'days' | 'closesAt'> {
  if (!formatOf({ format }).isSelfPaced) {
    if (until !== undefined) throw new Refusal('schedule.untilNeedsLeague');
    return {};
  }
  if (until !== undefined && days) throw new Refusal('schedule.untilAndDays');
  const closing = until && read(until, interaction, { now, defaultTime: END_OF_DAY });
  const wanted = closing ? (closing.at - startsAt) / DAY_MS : days;
  const limit = repeat ? DAYS_BETWEEN[repeat] : MAX_LEAGUE_DAYS;
  if (wanted !== undefined && ((closing && wanted < 1) || wanted > limit))
    throw new Refusal('schedule.leagueLength', { limit });
  if (repeat) return { days: wanted ?? limit };
  return { days: wanted, closesAt: closing ? closing.at : undefined };
}

function read(
  typed: string,
  { ui, settings, serverLocale }: Interaction,
  more: Omit<Reading, 'zone' | 'languages'>,
): When {
  const reading = { ...readingFor(ui.language, settings, serverLocale), ...more };
  const when = readWhen(typed, reading);
  if ('at' in when) return when;
  throw new Refusal('schedule.unread', {
    why: when.why,
    example: `\`${exampleTime(ui.language)}\``,
    date: `\`${dateOf(dayIn(reading.zone, more.now) + 7).toString()} 20:00\``,
    zone: escapeText(nameOfZone(reading.zone)),
  });
}

function readingFor(
  language: string,
  settings: ServerSettings,
  serverLocale = language,
): Pick<Reading, 'zone' | 'languages'> {
  const languages = [language, settings.language ?? languageOf(serverLocale)];
  return { zone: settings.timezone ?? UTC, languages };
}

/** Shows how the text reads while it is being typed. What is sent is still the text itself. */
async function suggestTime(
  typed: string,
  { place, ui }: Asker,
  { store, time }: Services,
  defaultTime?: Clock,
): Promise<Suggestion[]> {
  const { t, language } = ui;
  const value = typed.trim() || (defaultTime ? '' : exampleTime(language));
  const reading = readingFor(language, await settingsOf(store, place.guildId));
  const when = readWhen(value, { ...reading, now: time.now(), defaultTime });
  if ('why' in when) return value ? [{ name: ui.say(when.why).replaceAll('`', ''), value }] : [];
  const name = t('schedule.once', {
    weekday: nameOfWeekday(dateOf(when.day).dayOfWeek, language),
    date: dateInWords(when.day, language),
    time: clockInDigits(when),
    zone: nameOfZone(reading.zone),
  });
  return [{ name, value }];
}
