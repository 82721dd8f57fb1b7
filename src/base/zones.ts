// A day is a date, counted from 1970-01-01. The same date has the same number in every zone.

import { Temporal } from 'temporal-polyfill';

export const UTC = 'UTC';

const FIRST_DAY = new Temporal.PlainDate(1970, 1, 1);

export function dateOf(day: number): Temporal.PlainDate {
  return FIRST_DAY.add({ days: day });
}

export function dayNumberOf(date: Temporal.PlainDate): number {
  return FIRST_DAY.until(date).days;
}

export function dayIn(zone: string, moment: number): number {
  const instant = Temporal.Instant.fromEpochMilliseconds(Math.floor(moment));
  return dayNumberOf(instant.toZonedDateTimeISO(zone).toPlainDate());
}

/** A time that daylight saving skips comes that much later, and one that it repeats comes the first time. */
export function momentIn(zone: string, day: number, hour = 0, minute = 0): number {
  return dateOf(day).toPlainDateTime({ hour, minute }).toZonedDateTime(zone).epochMilliseconds;
}

/** `America/Sao_Paulo`, or `UTC-3` for the offset `-03:00`. */
export function nameOfZone(zone: string): string {
  return zone.replace(/^([+-])0?(\d+)(?::00|(:\d\d))$/, 'UTC$1$2$3');
}

export function dateInWords(day: number, language: string): string {
  return dateOf(day).toLocaleString(language, { dateStyle: 'long' });
}

/** What a clock in that zone shows. */
export function clockIn(zone: string, moment: number, language: string): string {
  const instant = Temporal.Instant.fromEpochMilliseconds(Math.floor(moment));
  return timeInWords(instant.toZonedDateTimeISO(zone).toPlainTime(), language);
}

export function hourInWords(hour: number, language: string): string {
  return timeInWords(new Temporal.PlainTime(hour), language);
}

/** By the 24-hour clock, which is how `/settings` takes an hour. */
function timeInWords(time: Temporal.PlainTime, language: string): string {
  return time.toLocaleString(language, { timeStyle: 'short', hourCycle: 'h23' });
}
