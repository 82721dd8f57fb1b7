const DIGIT = /\p{Nd}/u;
const PLAIN: Readonly<Record<string, string>> = { ı: 'i', ł: 'l', đ: 'd' };
const HAN_DIGITS = '〇一二三四五六七八九';
/** Up to 29, before "o'clock". In 周二十点 the 二 belongs to Tuesday. */
const HAN_HOUR = /(?:((?<![周週期])二)?(十))?([一二三四五六七八九]?)(?=[点點時时])/g;

/** Text with one spelling for each letter and digit, whatever keyboard it came from. */
export function fold(typed: string): string {
  return (
    typed
      .normalize('NFKD')
      .toLowerCase()
      // The horn on an o stays, since it alone tells Vietnamese "next" from "evening".
      .replace(/(?!(?<=o)\u031b)\p{Mn}|\p{Cf}|['’ʼ`]/gu, '')
      .normalize('NFC')
      .replace(/[ıłđ]/g, (letter) => PLAIN[letter] ?? letter)
      .replace(/\p{Nd}/gu, valueOfDigit)
      .replace(HAN_HOUR, valueOfHan)
      .replace(/[\p{Pd}−]/gu, '-')
      .replace(/\s+/g, ' ')
      .trim()
  );
}

/** Unicode keeps each script's digits in a run that starts at zero. */
function valueOfDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let before = 0;
  while (DIGIT.test(String.fromCodePoint(code - before - 1))) before++;
  return `${before % 10}`;
}

function valueOfHan(whole: string, two?: string, ten?: string, unit = ''): string {
  return whole && ` ${(two ? 20 : ten ? 10 : 0) + HAN_DIGITS.indexOf(unit)}`;
}
