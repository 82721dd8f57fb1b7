import { text } from '../../../ui/text.ts';
import type { Token } from './tokens.ts';
import { quoted, Unclear } from './unclear.ts';
import type { Period } from './words.ts';

export interface Clock {
  readonly hour: number;
  readonly minute: number;
}

/** The hour of the day that each period makes of a written hour, if the two can go together. */
const HOUR_IN: Readonly<Record<Period, (hour: number) => number | false>> = {
  am: (hour) => hour <= 12 && hour % 12,
  pm: (hour) => hour >= 1 && (hour % 12) + 12,
  morning: (hour) => hour < 12 && hour,
  afternoon: (hour) => hour % 12 >= 1 && (hour % 12) + 12,
  evening: (hour) => hour % 12 >= 5 && (hour % 12) + 12,
};

export function clockInDigits({ hour, minute }: Clock): string {
  return [hour, minute].map((part) => `${part}`.padStart(2, '0')).join(':');
}

/** Finds the time of day, and returns it with the tokens that are left for the date. */
export function takeClock(
  tokens: readonly Token[],
  language: string,
): { clock?: Clock; rest: Token[] } {
  const periods = tokens.flatMap((token): Period[] =>
    token.type === 'period' ? [token.value] : token.type === 'tonight' ? ['evening'] : [],
  );
  const found = findClock(tokens);
  const rest = tokens.filter(
    (token) => token !== found?.token && token.type !== 'period' && token.type !== 'at',
  );
  if (rest.some(({ type }) => type === 'clock')) throw new Unclear(text('when.twoTimes'));
  if (!found) {
    if (periods.length > 0) throw new Unclear(text('when.noTime'));
    return { rest };
  }
  const { hour, minute, written, token } = found;
  if (hour > 23 || minute > 59)
    throw new Unclear(text('when.noSuchTime', { typed: quoted(written) }));
  const [meant, ...others] = new Set(periods.map((period) => HOUR_IN[period](hour)));
  if (meant === false || others.length > 0)
    throw new Unclear(text('when.wrongPeriod', { typed: quoted(written) }));
  const mayBeEither = token.type === 'number' ? hour < 12 : hour < 10 && countsToTwelve(language);
  if (meant === undefined && mayBeEither && !written.startsWith('0'))
    throw morningOrEvening(written, { hour, minute });
  return { clock: { hour: meant ?? hour, minute }, rest };
}

function morningOrEvening(written: string, { hour, minute }: Clock): Unclear {
  return new Unclear(
    text('when.morningOrEvening', {
      typed: quoted(written),
      morning: quoted(clockInDigits({ hour, minute })),
      evening: quoted(clockInDigits({ hour: hour + 12, minute })),
    }),
  );
}

/** A plain clock comes first, then 20.30, then a number that a word beside it makes an hour. */
function findClock(
  tokens: readonly Token[],
): (Clock & { written: string; token: Token }) | undefined {
  for (const token of tokens) if (token.type === 'clock') return { ...token, token };
  const isPeriod = (token?: Token): boolean =>
    token?.type === 'period' || token?.type === 'tonight';
  const dotted = tokens.filter(
    (token) => token.type === 'pair' && /^\d+\.\d\d$/.test(token.written),
  );
  const numbers = (fits: (at: number) => boolean): Token[] =>
    tokens.filter(({ type }, at) => type === 'number' && fits(at));
  const hasMonth = tokens.some(({ type }) => type === 'month');
  const [token] = [
    ...numbers((at) => isPeriod(tokens[at + 1])),
    ...numbers((at) => tokens[at - 1]?.type === 'at' && tokens[at + 1]?.type !== 'month'),
    // Of two such, nothing says which is the date.
    ...(dotted.length === 1 ? dotted : []),
    ...numbers((at) => isPeriod(tokens[at - 1])),
    // A lone 8 is no time, but its refusal can offer the two that it may be.
    ...tokens.filter(
      (each) => !hasMonth && each.type === 'number' && each.value >= 1 && each.value < 12,
    ),
  ];
  if (token?.type === 'pair') return { ...token, hour: token.first, minute: token.second, token };
  if (token?.type === 'number') return { ...token, hour: token.value, minute: 0, token };
  return undefined;
}

/** Where clocks show am and pm, 8:00 is as likely to mean the evening. */
function countsToTwelve(language: string): boolean {
  return new Intl.DateTimeFormat(language, { hour: 'numeric' }).resolvedOptions().hour12 === true;
}
