import { dateInWords, dateOf, dayNumberOf } from '../../../base/zones.ts';
import { text } from '../../../ui/text.ts';
import type { Token } from './tokens.ts';
import { quoted, Unclear } from './unclear.ts';
import { nameOfWeekday } from './words.ts';

interface Written {
  readonly year?: number;
  readonly month: number;
  readonly day: number;
}

/** The day that the tokens name, or only its weekday, or neither. */
export function readDate(
  tokens: readonly Token[],
  today: number,
  language: string,
): { day?: number; weekday?: number } {
  const numbers = tokens.filter((token) => token.type === 'number');
  const take = (fits: (value: number) => boolean): number | undefined => {
    const at = numbers.findIndex(({ value }) => fits(value));
    return at < 0 ? undefined : numbers.splice(at, 1)[0]?.value;
  };
  const [days, weekdays] = [new Set<number>(), new Set<number>()];
  for (const token of tokens) {
    if (token.type === 'weekday') weekdays.add(token.value);
    if (token.type === 'tonight') days.add(today);
    if (token.type === 'daysAhead') days.add(today + token.value);
    if (token.type === 'date') days.add(dayOf(token, today));
    if (token.type === 'pair') days.add(dayOfPair(token, today, language));
    if (token.type === 'month') {
      const [year, day] = [
        take((value) => value > 999 && value <= 9999),
        take((value) => value < 100),
      ];
      if (day === undefined) throw new Unclear(text('when.noDay'));
      days.add(dayOf({ year, month: token.value, day }, today));
    }
  }
  const [stray] = numbers;
  if (stray) throw new Unclear(text('when.bareNumber', { typed: quoted(stray.written) }));
  if (days.size > 1 || weekdays.size > 1) throw new Unclear(text('when.twoDays'));
  const [[day], [weekday]] = [days, weekdays];
  if (day !== undefined && weekday !== undefined && dateOf(day).dayOfWeek !== weekday) {
    throw new Unclear(
      text('when.wrongWeekday', {
        date: dateInWords(day, language),
        actual: nameOfWeekday(dateOf(day).dayOfWeek, language),
        typed: nameOfWeekday(weekday, language),
      }),
    );
  }
  return { day, weekday };
}

/** Without a year it is the nearest such date, so that last week's is past, and not next year's. */
function dayOf({ year, month, day }: Written, today: number): number {
  const now = dateOf(today);
  const [nearest] = (year === undefined ? [now.year, now.year + 1, now.year - 1] : [year])
    .flatMap((each) => {
      const date = month > 0 && day > 0 && now.with({ year: each, month, day });
      return date && date.month === month && date.day === day ? dayNumberOf(date) : [];
    })
    .sort((a, b) => Math.abs(a - today) - Math.abs(b - today));
  if (nearest === undefined) throw new Unclear(text('when.noSuchDate'));
  return nearest;
}

function dayOfPair(
  { first, second, year, written }: Token & { type: 'pair' },
  today: number,
  language: string,
): number {
  const dayFirst = (): number => dayOf({ year, day: first, month: second }, today);
  const monthFirst = (): number => dayOf({ year, month: first, day: second }, today);
  if (second > 12) return monthFirst();
  // Wherever dates are written as 8.1.2027, the day comes first.
  const isDotted = /^\d+\.\d+\./.test(written) && writesDayFirst(language);
  if (first > 12 || first === second || isDotted) return dayFirst();
  throw new Unclear(
    text('when.dayOrMonth', {
      typed: quoted(written),
      one: dateInWords(dayFirst(), language),
      other: dateInWords(monthFirst(), language),
    }),
  );
}

function writesDayFirst(language: string): boolean {
  return new Intl.DateTimeFormat(language).formatToParts(0)[0]?.type === 'day';
}
