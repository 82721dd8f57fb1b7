import { dateInWords, dateOf, nameOfZone } from '../../base/zones.ts';
import { paceInWords } from '../../games/two-player/words.ts';
import { countdown, escapeText, lines, small } from '../../ui/markdown.ts';
import { nameOf } from '../../ui/person.ts';
import { accents, type Block, type Button, type Screen } from '../../ui/screen.ts';
import type { Translator } from '../../ui/text.ts';
import { MAX_SCHEDULES, MAX_UNJOINED, type Schedule, type Timetable } from './schedule.ts';
import type { Viewer } from './viewer.ts';
import { clockInDigits } from './when/clock.ts';
import { nameOfWeekday } from './when/words.ts';
import {
  dateAndTime,
  exampleTime,
  faultOf,
  nameOfPlan,
  scheduleButtonId,
  type Verb,
} from './words.ts';

/** Other channels may be private, so a member sees only this one's schedules. */
export function listView({ schedules, zone }: Timetable, viewer: Viewer, news?: string): Screen {
  const { ui, channelId } = viewer;
  const { t } = ui;
  const rows = schedules
    .filter((schedule) => viewer.mayChange(schedule) || schedule.place.channelId === channelId)
    .map((schedule): Block => {
      const text = lines(
        `${schedule.isShutOut ? '⚠️ ' : ''}**${ui.say(nameOfPlan(schedule.plan))}** <#${schedule.place.channelId}>`,
        small(timeOf(schedule, zone, ui)),
        statusOf(schedule, ui),
      );
      const button = {
        id: scheduleButtonId('show', schedule.id),
        label: t('schedule.button.manage'),
      };
      return viewer.mayChange(schedule) ? { text, button } : text;
    });
  return {
    accent: accents.live,
    blocks: [
      lines(news, `### ${t('schedule.heading')}`, rows.length === 0 && t('schedule.none')),
      ...rows,
      t('schedule.how', { example: exampleTime(ui.language), limit: MAX_SCHEDULES }),
    ],
  };
}

export function scheduleView(
  schedule: Schedule,
  zone: string,
  viewer: Viewer,
  news?: string,
): Screen {
  const { ui, hasZone } = viewer;
  const { t, say } = ui;
  const { plan, place, organiser, next, lobby, stopped, isShutOut } = schedule;
  const channel = `<#${place.channelId}>`;
  const opensAt = !stopped && !lobby && !next?.isSkipped && next?.opensAt;
  return {
    accent: stopped ? accents.over : accents.live,
    blocks: [
      lines(
        news,
        `### ${say(nameOfPlan(plan))}`,
        small(
          t('tournament.terms', { organiser: nameOf(organiser), pace: paceInWords(plan.terms) }),
        ),
      ),
      lines(
        `**${timeOf(schedule, zone, ui)}**`,
        statusOf(schedule, ui),
        lobby && !isShutOut && t('schedule.isOpen', { channel }),
        !!opensAt && t('schedule.opens', { channel, when: countdown(opensAt) }),
        isShutOut && `⚠️ ${say(faultOf(schedule))}`,
        !hasZone && small(t('schedule.noZone')),
      ),
      ...buttonsOf(schedule, viewer),
    ],
  };
}

/** The time as it was understood, on the server's clock. */
function timeOf(schedule: Schedule, serverZone: string, { t, language }: Translator): string {
  const { day = 0 } = schedule.lobby ?? schedule.next ?? {};
  const [time, zone] = [clockInDigits(schedule), escapeText(nameOfZone(serverZone))];
  if (schedule.repeat === 'daily') return t('schedule.daily', { time, zone });
  const weekday = nameOfWeekday(dateOf(day).dayOfWeek, language);
  if (schedule.repeat) return t('schedule.weekly', { weekday, time, zone });
  return t('schedule.once', { weekday, date: dateInWords(day, language), time, zone });
}

function statusOf({ stopped, lobby, next }: Schedule, { t }: Translator): string {
  if (stopped === 'byHand') return t('schedule.isStopped');
  if (stopped) return t('schedule.isPaused', { limit: MAX_UNJOINED });
  const { at = 0 } = lobby ?? next ?? {};
  if (!lobby && next?.isSkipped) return t('schedule.skipping', { when: dateAndTime(at) });
  return t('schedule.next', { when: `${dateAndTime(at)} (${countdown(at)})` });
}

function buttonsOf(schedule: Schedule, { ui: { t }, channelId }: Viewer): Button[][] {
  const { id, repeat, stopped, lobby, next } = schedule;
  const { day = 0 } = lobby ?? next ?? {};
  const button = (verb: Verb, label: string, style?: Button['style']): Button => ({
    id: scheduleButtonId(verb, id, day),
    label,
    style,
  });
  const remove = button('delete', t('schedule.button.delete'), 'danger');
  const skip =
    !lobby && next?.isSkipped
      ? button('unskip', t('schedule.button.unskip'))
      : button('skip', t('schedule.button.skip'));
  const running = repeat ? [skip, button('stop', t('schedule.button.stop'))] : [remove];
  const isElsewhere = channelId !== schedule.place.channelId;
  return [
    stopped ? [button('resume', t('schedule.button.resume'), 'primary'), remove] : running,
    [
      ...(isElsewhere ? [button('move', t('schedule.button.move'))] : []),
      { id: scheduleButtonId('list'), label: t('schedule.button.list') },
    ],
  ];
}
