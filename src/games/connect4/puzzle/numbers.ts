// The dailies are numbered by date, so a number means the same puzzle in every server.

/** Five years of whole weeks, so that a Monday is still easy when they come round again. */
export const DAILIES = 261 * 7;
/** Monday 21 December 2026, in days since 1970. */
export const FIRST_DAY = 20_808;
/** A daily cannot be played this long before it comes round again. */
const CLOSED_DAYS = 366;

export function dailyNumber(day: number): number {
  return day - FIRST_DAY + 1;
}

export function dayOfDaily(number: number): number {
  return FIRST_DAY + number - 1;
}

/** The earliest daily that may be played. The days before the first hold the cycle's last puzzles. */
export function oldestPlayableDay(today: number): number {
  return Math.max(FIRST_DAY, today - DAILIES + CLOSED_DAYS);
}
