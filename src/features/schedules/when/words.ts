// The words of a time. Days and months come from Intl. It has no list of the rest.

import { languages } from '../../../ui/catalogues.ts';
import { fold } from './fold.ts';

export type Period = 'am' | 'pm' | 'morning' | 'afternoon' | 'evening';

export type Meaning =
  /** Monday is 1. */
  | { readonly type: 'weekday' | 'month' | 'daysAhead'; readonly value: number }
  | { readonly type: 'period'; readonly value: Period }
  /** `at` goes before an hour. A `filler` means nothing. */
  | { readonly type: 'at' | 'filler' | 'tonight' };

export interface Word {
  readonly spelling: string;
  readonly meaning: Meaning;
  /** An abbreviation is read only in a language that the person is known to use. */
  readonly isShort?: boolean;
}

const PERIODS: Readonly<Record<Period, string>> = {
  am: 'am|a.m|a. m',
  pm: 'pm|p.m|p. m',
  morning:
    'morning|morgens|de la mañana|matin|pagi|mattina|午前|朝|오전|아침|rano|manhã|утра|öö|sabah|дп|ранку|sáng|上午|早上|凌晨',
  afternoon:
    'afternoon|nachmittags|tarde|après-midi|sore|pomeriggio|午後|오후|po południu|дня|ös|пп|chiều|下午',
  evening:
    "evening|night|abend|abends|noche|soir|malam|sera|夜|저녁|밤|'s avonds|wieczorem|noite|вечера|вечером|akşam|вечора|tối|晚上|晚",
};
const AT = 'at|um|à|las|pukul|jam|alle|ore|om|o|às|в|saat|о|об|lúc|vào';
const FILLERS =
  'on|the|this|of|den|el|la|de|del|le|du|hari|pada|il|di|の|に|から|에|op|w|we|r|na|no|da|во|г|te|ta|günü|у|р|ngày|năm|这|這|本';
const TONIGHT = 'tonight|stasera|vanavond|今夜|今晩|今晚|ce soir|esta noche';

const spelt = (list: string, meaning: Meaning): Word[] =>
  list.split('|').map((word) => ({ spelling: fold(word), meaning }));

/** These are the same whatever the person's language. */
export const COMMON_WORDS: readonly Word[] = [
  ...Object.entries(PERIODS).flatMap(([period, list]) =>
    spelt(list, { type: 'period', value: period as Period }),
  ),
  ...spelt(AT, { type: 'at' }),
  ...spelt(FILLERS, { type: 'filler' }),
  ...spelt(TONIGHT, { type: 'tonight' }),
];

/** Everyday forms of Intl's names: sexta, 金曜, 星期天, T6 and dziś. */
const ALSO: readonly [RegExp, string][] = [
  [/-feira$/, ''],
  [/-feira$/, ' feira'],
  [/曜日$/, '曜'],
  [/^(星期|周|週)日$/, '$1天'],
  [/^thu (\d)$/, 't$1'],
  [/^ngay mai$/, 'mai'],
  [/^dzisiaj$/, 'dzis'],
];

const known = new Map<string, Word[]>();

export function wordsOf(language: string): Word[] {
  const words = known.get(language) ?? namesIn(language);
  known.set(language, words);
  return words;
}

/** Someone whose Discord is in English may still write "sexta". */
export function wordsOfEveryLanguage(): Word[] {
  return languages.flatMap(wordsOf).filter(({ isShort }) => !isShort);
}

/** 2024 began on a Monday. */
const inYear = (month: number, day: number): number => Date.UTC(2024, month - 1, day);

export function nameOfWeekday(weekday: number, language: string): string {
  const format = new Intl.DateTimeFormat(language, { weekday: 'long', timeZone: 'UTC' });
  return format.format(inYear(1, weekday));
}

function namesIn(language: string): Word[] {
  const words: Word[] = [];
  const add = (name: string, meaning: Meaning, isShort: boolean): void => {
    const plain = fold(name).replace(/\.$/, '');
    for (const spelling of new Set([plain, ...ALSO.map((also) => plain.replace(...also))]))
      if (/^\p{L}/u.test(spelling))
        words.push({ spelling, meaning, isShort: isShort || /^[a-z]{1,3}$/.test(spelling) });
  };
  for (const width of ['long', 'short'] as const) {
    const days = new Intl.DateTimeFormat(language, { weekday: width, timeZone: 'UTC' });
    for (let value = 1; value <= 7; value++)
      add(days.format(inYear(1, value)), { type: 'weekday', value }, width === 'short');
    // Beside a day, a month takes the form that people write in a date.
    const dates = new Intl.DateTimeFormat(language, {
      month: width,
      day: 'numeric',
      timeZone: 'UTC',
    });
    for (let value = 1; value <= 12; value++) {
      const name = dates.formatToParts(inYear(value, 1)).find(({ type }) => type === 'month');
      add(name?.value ?? '', { type: 'month', value }, width === 'short');
    }
  }
  const relative = new Intl.RelativeTimeFormat(language, { numeric: 'auto' });
  for (const value of [-1, 0, 1, 2])
    add(relative.format(value, 'day'), { type: 'daysAhead', value }, false);
  return words;
}
