// The days of a server or a person, which a change of zone must neither repeat nor steal.

import { z } from 'zod';
import { dayIn, momentIn, UTC } from './zones.ts';

/** What the latest change of zone did. */
export const zoneChangeSchema = z.object({
  /** The day that it was made on. No earlier day comes again. */
  day: z.int(),
  /** The first and last of the days that it cut short or skipped. Missing them ends no streak. */
  excused: z.tuple([z.int(), z.int()]),
});

type ZoneChange = z.infer<typeof zoneChangeSchema>;

/** A server's settings are one, and so are a person's preferences. */
export interface Calendar {
  readonly timezone?: string;
  readonly zoneChange?: ZoneChange;
}

export interface Today {
  readonly day: number;
  readonly endsAt: number;
  readonly excused?: ZoneChange['excused'];
}

/** It never goes back. After a move to the west, the day lasts until the new zone's date passes it. */
export function todayIn(calendar: Calendar, now: number): Today {
  const { timezone = UTC, zoneChange } = calendar;
  const day = Math.max(dayIn(timezone, now), zoneChange?.day ?? -Infinity);
  return { day, endsAt: endOfDay(calendar, day), excused: zoneChange?.excused };
}

export function endOfDay({ timezone = UTC }: Calendar, day: number): number {
  return momentIn(timezone, day + 1);
}

/** The fields to store for a new zone. Every living streak lasts at least until what was tomorrow's end. */
export function withZone(calendar: Calendar, timezone: string | undefined, now: number): Calendar {
  if ((timezone ?? UTC) === (calendar.timezone ?? UTC))
    return { timezone, zoneChange: calendar.zoneChange };
  const { day, excused } = todayIn(calendar, now);
  const lastChance = dayIn(timezone ?? UTC, endOfDay(calendar, day + 1) - 1);
  // A streak may still rest on the days that an earlier change excused.
  const [first, last] = excused && day <= excused[1] + 1 ? excused : [day, day];
  return { timezone, zoneChange: { day, excused: [first, Math.max(last, day, lastChance - 1)] } };
}
