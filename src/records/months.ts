// A month is written `2027-01`. It has the same name in every zone, but not the same end.

import { Temporal } from 'temporal-polyfill';
import { dateOf, dayIn, dayNumberOf, momentIn } from '../base/zones.ts';

export function isMonth(word: string): boolean {
  return /^\d{4}-(0[1-9]|1[0-2])$/.test(word);
}

export function monthIn(zone: string, moment: number): string {
  return dateOf(dayIn(zone, moment)).toPlainYearMonth().toString();
}

export function addMonths(month: string, months: number): string {
  return Temporal.PlainYearMonth.from(month).add({ months }).toString();
}

export function endOfMonth(zone: string, month: string): number {
  return momentIn(zone, dayNumberOf(Temporal.PlainDate.from(`${addMonths(month, 1)}-01`)));
}
