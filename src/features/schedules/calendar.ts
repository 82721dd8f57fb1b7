// When a schedule's nights fall, and when their lobbies open.

import { DAY_MS } from '../../base/days.ts';
import { momentIn } from '../../base/zones.ts';
import type { NextNight, Night, Schedule, Timetable } from './schedule.ts';

export const MINUTE_MS = 60_000;
export const DAYS_BETWEEN = { weekly: 7, daily: 1 } as const;
/** How long before its start a lobby opens. The first is the announcement, so it comes early. */
const LEAD_MS = { first: 7 * DAY_MS, weekly: DAY_MS, daily: DAY_MS / 2 } as const;
/** Neither an outage nor a change of zone leaves people less time than this to join. */
export const LEAST_NOTICE_MS = 15 * MINUTE_MS;
/** A night that is later than this is over. */
export const LATEST_MS = 60 * MINUTE_MS;

type Times = Pick<Schedule, 'hour' | 'minute' | 'repeat'>;

function startOn(day: number, { hour, minute }: Times, zone: string): number {
  return momentIn(zone, day, hour, minute);
}

export function firstNight({ day, at }: Night): NextNight {
  return { day, at, opensAt: at - LEAD_MS.first };
}

/** It skips a date that would start no later, as after a move across the date line. */
export function nightAfter(night: Night, times: Times, zone: string): NextNight | undefined {
  const { repeat } = times;
  if (!repeat) return undefined;
  const { day, at } = nightFrom(night.day + DAYS_BETWEEN[repeat], night.at, times, zone);
  return { day, at, opensAt: at - LEAD_MS[repeat] };
}

/** The first night from this day on that starts after a moment. */
export function nightFrom(firstDay: number, moment: number, times: Times, zone: string): Night {
  for (let day = firstDay; ; day += DAYS_BETWEEN[times.repeat ?? 'daily']) {
    const at = startOn(day, times, zone);
    if (at > moment) return { day, at };
  }
}

/** A night's start in a new zone. If that has passed, or nearly, it keeps the old one. */
export function movedStart(night: Night, times: Times, zone: string, now: number): number {
  const at = startOn(night.day, times, zone);
  return at >= now + LEAST_NOTICE_MS ? at : night.at;
}

/** Each schedule keeps its hour on the clock. A lobby that is open moves at the next wake. */
export function inZone(timetable: Timetable, zone: string, now: number): Timetable {
  if (zone === timetable.zone) return timetable;
  const schedules = timetable.schedules.map((schedule) => {
    const { next, lobby } = schedule;
    const shift = next ? movedStart(next, schedule, zone, now) - next.at : 0;
    return {
      ...schedule,
      next: next && { ...next, at: next.at + shift, opensAt: next.opensAt + shift },
      lobby: lobby && { ...lobby, lookAt: now },
    };
  });
  return { ...timetable, zone, schedules };
}

export function wakeOf({ schedules, bulletins }: Timetable): number | undefined {
  const times = [
    ...schedules.flatMap(({ lobby, next, stopped }) =>
      stopped ? [] : (lobby?.lookAt ?? next?.opensAt ?? []),
    ),
    ...bulletins.map(({ sendAt }) => sendAt),
  ];
  return times.length > 0 ? Math.min(...times) : undefined;
}
