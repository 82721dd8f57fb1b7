import { dateInWords, dateOf, dayIn, momentIn } from '../../../base/zones.ts';
import { ENGLISH } from '../../../ui/catalogues.ts';
import { listed, type Text, text } from '../../../ui/text.ts';
import { type Clock, clockInDigits, takeClock } from './clock.ts';
import { readDate } from './date.ts';
import { tokensOf } from './tokens.ts';
import { quoted, Unclear } from './unclear.ts';
import { nameOfWeekday } from './words.ts';

export const LONGEST_TIME = 100;
const FURTHEST_DAYS = 366;
/** At 23:00, "00:30" is tomorrow's. At 20:05, "20:00" is a mistake. */
const OVERNIGHT_MS = 12 * 3_600_000;

export interface Reading {
  readonly zone: string;
  readonly now: number;
  /** The person's, then the server's. English is always read. */
  readonly languages: readonly string[];
  /** With this, a date needs no time. */
  readonly defaultTime?: Clock;
  /** A time that has passed today then means tomorrow's. */
  readonly isDaily?: boolean;
}

export interface When extends Clock {
  readonly day: number;
  readonly at: number;
}

/** Reads a time to come, such as "fri 8pm". Where it would have to guess, it says why it cannot. */
export function readWhen(typed: string, reading: Reading): When | { readonly why: Text } {
  try {
    return read(typed.slice(0, LONGEST_TIME + 1), reading);
  } catch (error) {
    if (error instanceof Unclear) return { why: error.why };
    throw error;
  }
}

function read(typed: string, { zone, now, languages, defaultTime, isDaily }: Reading): When {
  const [language = ENGLISH] = languages;
  if (typed.length > LONGEST_TIME) throw new Unclear(text('when.unknown', { typed: quoted('…') }));
  const tokens = tokensOf(typed, [...new Set([...languages, ENGLISH])]);
  for (const { written, weekdays } of tokens.filter((token) => token.type === 'unknown')) {
    const days = listed(
      weekdays.map((weekday) => nameOfWeekday(weekday, language)),
      'or',
    );
    throw new Unclear(
      weekdays.length > 1
        ? text('when.whichWeekday', { typed: quoted(written), days })
        : text('when.unknown', { typed: quoted(written) }),
    );
  }
  const today = dayIn(zone, now);
  const { clock: given, rest } = takeClock(tokens, language);
  const { day: date, weekday } = readDate(rest, today, language);
  const clock = given ?? (rest.length > 0 ? defaultTime : undefined);
  if (!clock) throw new Unclear(text('when.noTime'));

  const { hour, minute } = clock;
  const on = (day: number): When => ({ day, hour, minute, at: momentIn(zone, day, hour, minute) });
  const daysAhead = weekday === undefined ? 0 : (weekday - dateOf(today).dayOfWeek + 7) % 7;
  let when = on(date ?? today + daysAhead);
  if (when.at <= now && date === undefined) {
    const next = on(when.day + (weekday === undefined ? 1 : 7));
    if (weekday !== undefined || isDaily || next.at - now <= OVERNIGHT_MS) when = next;
  }
  if (when.at <= now) {
    throw new Unclear(
      text('when.past', { date: dateInWords(when.day, language), time: clockInDigits(when) }),
    );
  }
  if (when.day - today > FURTHEST_DAYS) throw new Unclear(text('when.tooFar'));
  return when;
}
