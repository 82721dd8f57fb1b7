import { Temporal } from 'temporal-polyfill';

/** No two are 23 hours apart, so a start tells its date whichever of them it was worked out in. */
export const ZONES = [
  'America/Los_Angeles',
  'America/New_York',
  'America/Sao_Paulo',
  'Europe/Berlin',
  'Asia/Kathmandu',
  'Pacific/Auckland',
];

/** A server's zones over the year. The audit does its own sums, and uses none of the bot's. */
export class ZoneHistory {
  readonly changes: { at: number; zone: string }[];

  constructor(zone: string) {
    this.changes = [{ at: 0, zone }];
  }

  /** The latest change by a moment, and the zone before it. */
  at(moment: number) {
    const index = this.changes.findLastIndex(({ at }) => at <= moment);
    const { at, zone } = this.changes[index] ?? { at: 0, zone: '' };
    return { zone, changedAt: at, earlier: this.changes[index - 1]?.zone ?? zone };
  }

  dateAt(moment: number) {
    const instant = Temporal.Instant.fromEpochMilliseconds(moment);
    return instant.toZonedDateTimeISO(this.at(moment).zone).toPlainDate();
  }
}

export function momentOf(date: Temporal.PlainDate, time: string, zone: string) {
  return date.toZonedDateTime({ timeZone: zone, plainTime: time }).epochMilliseconds;
}
