import { fold } from './fold.ts';
import { COMMON_WORDS, type Meaning, type Word, wordsOf, wordsOfEveryLanguage } from './words.ts';

export type Token =
  | Meaning
  | { readonly type: 'date'; readonly year?: number; readonly month: number; readonly day: number }
  /** A day and a month in either order, or with one dot perhaps an hour and its minutes. */
  | {
      readonly type: 'pair';
      readonly first: number;
      readonly second: number;
      readonly year?: number;
      readonly written: string;
    }
  | {
      readonly type: 'clock';
      readonly hour: number;
      readonly minute: number;
      readonly written: string;
    }
  | { readonly type: 'number'; readonly value: number; readonly written: string }
  /** `weekdays` are those that it might be short for. */
  | { readonly type: 'unknown'; readonly written: string; readonly weekdays: readonly number[] };

const HOURS = 'horas?|heures?|hrs?|hs|h|uhr|uur|u|giơ|gio|g|час(?:ов|а)?|ч';
const yearOf = (written?: string): number | undefined => (written ? Number(written) : undefined);

/** The first that fits is taken. */
const NUMERIC: readonly [RegExp, (...found: string[]) => Token][] = [
  [
    /^(\d{4})(?:[-/]|\. ?)(\d\d?)(?:[-/]|\. ?)(\d\d?)(?![\d:])(?:t(?=\d))?/,
    (_, year, month, day) => date(year, month, day),
  ],
  [
    /^(?:(\d{4}) ?[年년] ?)?(\d\d?) ?[月월] ?(\d\d?) ?[日일号號]/,
    (_, year, month, day) => date(year, month, day),
  ],
  [
    /^(\d\d?) (?:thang|thg) (\d\d?)(?:,? (?:nam )?(\d{4}))?(?![\d:])/,
    (_, day, month, year) => date(year, month, day),
  ],
  [
    /^(\d\d?) ?(?:[時时点點]|시) ?(?:([半반])|(\d\d?)(?!\d) ?(?:分|분)?)?/,
    (written, hour, half, minute) => clock(written, hour, half ? '30' : minute),
  ],
  [
    RegExp(
      `^(\\d\\d?)(?:[:.](\\d\\d))? ?(?:${HOURS})(?!\\p{L})(?: ?(\\d\\d)(?![\\d:/.-])(?: ?(?:min|phut))?)?`,
      'u',
    ),
    (written, hour, minute, later) =>
      clock(written, hour, minute && later ? '99' : (minute ?? later)),
  ],
  [/^(\d\d?) ?: ?(\d\d)(?::00)?(?![\d:])/, (written, hour, minute) => clock(written, hour, minute)],
  [
    /^(\d\d?)([-/.])(\d\d?)(?:\2(\d{4}))?(?![\d:]|[-/.]\d)\.?/,
    (written, first, _, second, year) => ({
      type: 'pair',
      first: Number(first),
      second: Number(second),
      year: yearOf(year),
      written,
    }),
  ],
  [/^\d+(?:[-/.:]\d+)+/, (written) => ({ type: 'unknown', written, weekdays: [] })],
  [
    /^(\d+)(?:(?:st|nd|rd|th|er|o)(?!\p{L}))?/u,
    (_, written = '') => ({ type: 'number', value: Number(written), written }),
  ],
];

function date(year?: string, month?: string, day?: string): Token {
  return { type: 'date', year: yearOf(year), month: Number(month), day: Number(day) };
}

function clock(written = '', hour = '', minute = '0'): Token {
  return { type: 'clock', hour: Number(hour), minute: Number(minute), written: written.trim() };
}

/** A dash before a number is kept, since `-3` may be meant as a zone. */
const SEPARATORS = /^(?:[ ,;.()@、。]|-(?!\d))+/;
/** These scripts put no space after a word. */
const RUNS_ON = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Hangul}]$/u;

/** `languages` are those that the person may be writing in, the likeliest first. */
export function tokensOf(typed: string, languages: readonly string[]): Token[] {
  const tokens: Token[] = [];
  // In "20:00 am Freitag", am is no time of day.
  const plain = languages.includes('de')
    ? fold(typed).replace(/(^| )am (?=\p{L}|\d+\.)/gu, ' ')
    : fold(typed);
  let rest = plain.replace(SEPARATORS, '');
  while (rest) {
    const [token, length] = numericAt(rest) ?? wordAt(rest, languages, tokens.at(-1));
    if (token.type !== 'filler') tokens.push(token);
    rest = rest.slice(length).replace(SEPARATORS, '');
  }
  return tokens;
}

function numericAt(rest: string): [Token, number] | undefined {
  for (const [pattern, read] of NUMERIC) {
    const found = pattern.exec(rest);
    if (found) return [read(...found), found[0].length];
  }
  return undefined;
}

function wordAt(rest: string, languages: readonly string[], before?: Token): [Token, number] {
  const written = /^\p{L}+|^[^ ]+/u.exec(rest)?.[0] ?? rest;
  const [exact] = fitting([...languages.flatMap(wordsOf), ...COMMON_WORDS], rest, before);
  if (exact) return [exact.meaning, exact.spelling.length];

  for (const language of languages) {
    const weekdays = weekdaysLike(written, wordsOf(language));
    const [value] = weekdays;
    if (weekdays.length > 1) return [{ type: 'unknown', written, weekdays }, written.length];
    if (value && written.length > 1) return [{ type: 'weekday', value }, written.length];
  }
  const [foreign, ...others] = fitting(wordsOfEveryLanguage(), rest, before);
  const isAgreed = others.every(
    ({ meaning }) => JSON.stringify(meaning) === JSON.stringify(foreign?.meaning),
  );
  if (foreign && isAgreed) return [foreign.meaning, foreign.spelling.length];
  return [{ type: 'unknown', written, weekdays: [] }, written.length];
}

/** The longest words that the text starts with. Spanish "mar" is March after a number, and else Tuesday. */
function fitting(words: readonly Word[], rest: string, before?: Token): Word[] {
  const found = words.filter(({ spelling }) => {
    const runsOn = /\d$/.test(spelling) ? /^[\d:]/ : /^\p{L}/u;
    return (
      rest.startsWith(spelling) &&
      (RUNS_ON.test(spelling) || !runsOn.test(rest.slice(spelling.length)))
    );
  });
  const longest = Math.max(...found.map(({ spelling }) => spelling.length));
  const best = found.filter(({ spelling }) => spelling.length === longest);
  const months = best.filter(({ meaning }) => meaning.type === 'month');
  return before?.type === 'number' && months.length > 0 ? months : best;
}

/** Those that start so, as with "thurs", or differ only in their ending, as with "в пятницу". */
function weekdaysLike(written: string, words: readonly Word[]): number[] {
  const stem = written.slice(0, -1);
  const like = words.flatMap(({ spelling, meaning }) => {
    const isInflected = stem.length > 3 && [spelling, spelling.slice(0, -1)].includes(stem);
    const fits = spelling.startsWith(written) || isInflected;
    return meaning.type === 'weekday' && fits ? meaning.value : [];
  });
  return [...new Set(like)];
}
