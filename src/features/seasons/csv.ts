// A spreadsheet guesses what each cell is, whether it is quoted or not. An apostrophe in front
// keeps it text, so one goes before any text that could be taken for something else.

import { stringify } from 'csv-stringify/sync';
import { languages } from '../../ui/catalogues.ts';

export type Cell = string | number | undefined;

const FORMULA = String.raw`[\s"]*[=+\-@＝＋－＠]`;
/** Also an error such as `#N/A`, and an apostrophe, which some spreadsheets swallow. */
const ODD_START = new RegExp(`^(${FORMULA}|[\t\r#'])`);
/** Where a cell would begin if the file were opened with another separator. */
const FORMULA_WITHIN = new RegExp(`(?<=[,;\t\r\n])(?=${FORMULA})`, 'g');
const TRUTH_VALUES =
  /^(true|false|wahr|falsch|vrai|faux|verdadero|verdadeiro|vero|falso|waar|onwaar|prawda|fałsz|истина|ложь|doğru|yanliş|yanlış|benar|salah)$/iu;
/** No spreadsheet makes a number or a date of four or more single digits. */
const SPACED_DIGITS = /^\d( \d){3,}$/;
/** As in `1e5`, `8pm`, `R$ 5` and `3月4日`. */
const LONGEST_UNIT = 2;

let dateWords: string[] | undefined;

/** For spreadsheets in this language. Where 1,5 is a number, they expect semicolons. */
export function csvOf(rows: readonly (readonly Cell[])[], language: string): Uint8Array {
  const text = stringify([...rows], {
    // Without it, Excel does not read UTF-8.
    bom: true,
    delimiter: (1.5).toLocaleString(language).includes(',') ? ';' : ',',
    record_delimiter: 'windows',
    quoted_string: true,
    cast: { string: asText },
  });
  return new TextEncoder().encode(text);
}

function asText(value: string): string {
  const whole = value.replace(FORMULA_WITHIN, "'");
  return ODD_START.test(value) || looksLikeValue(value.normalize('NFKC').trim())
    ? `'${whole}`
    : whole;
}

function looksLikeValue(value: string): boolean {
  if (TRUTH_VALUES.test(value)) return true;
  if (!/\p{Nd}/u.test(value) || SPACED_DIGITS.test(value) || value.startsWith('<')) return false;
  return wordsIn(value).every((word) => word.length <= LONGEST_UNIT || isDateWord(word));
}

/** Spreadsheets take `Sept2`, `5 mai` and `Mon Jan 4` for dates. */
function isDateWord(word: string): boolean {
  dateWords ??= languages.flatMap(dateWordsIn);
  return dateWords.some((name) => name.startsWith(word));
}

/** The firsts of a year's months fall on every weekday. Some languages inflect a month in a date. */
function dateWordsIn(language: string): string[] {
  const styles = [{ month: 'long' }, { month: 'short' }, { dateStyle: 'full' }] as const;
  return styles.flatMap((style) => {
    const format = new Intl.DateTimeFormat(language, { ...style, timeZone: 'UTC' });
    const dates = Array.from({ length: 12 }, (_, month) => format.format(Date.UTC(2000, month)));
    return wordsIn(dates.join(' '));
  });
}

function wordsIn(value: string): string[] {
  return value.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];
}
