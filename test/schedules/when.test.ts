import { expect, test } from 'vitest';
import { dateOf } from '../../src/base/zones.ts';
import { clockInDigits } from '../../src/features/schedules/when/clock.ts';
import { type Reading, readWhen } from '../../src/features/schedules/when/read.ts';
import { languages } from '../../src/ui/catalogues.ts';
import { translatorFor } from '../../src/ui/translator.ts';
import { seeded } from '../support/seeded.ts';

/** Tuesday 5 January 2027, at 12:00 in São Paulo. */
const NOW = Date.UTC(2027, 0, 5, 15);
const FRIDAY = '2027-01-08 20:00';

function read(typed: string, language = 'en', more: Partial<Reading> = {}) {
  const reading = { zone: 'America/Sao_Paulo', now: NOW, languages: [language], ...more };
  const when = readWhen(typed, reading);
  if ('why' in when) return translatorFor().say(when.why);
  return `${dateOf(when.day).toString()} ${clockInDigits(when)}`;
}

test.for(
  Object.entries({
    en: 'Friday 20:00|fri 8pm|FRI. 8 P.M.|2027-01-08 20:00|2027-01-08T20:00|8pm on Friday|Friday at 8 pm|Fridays 20.00|Jan 8 8pm|8th of January 2027, 20:00|Friday night 8|2027/1/8 20:00:00|sexta 20h|金曜日 20時|ＦＲＩ　２０：００|fri ٢٠:٠٠|fri २०:००|fri 𝟚𝟘:𝟘𝟘|2027–01–08\u00a020:00\u200e',
    de: 'Freitag 20 Uhr|am Freitag um 20|Fr 20.00 Uhr|20:00 am Freitag|8.1.2027 20:00|8.1. 20 Uhr|freitags 8 Uhr abends|fri 8pm',
    'es-ES': 'el viernes a las 20|vie 8 p. m.|viernes a las 8 de la noche|8 de enero 20h',
    fr: 'vendredi à 20h|ven. 20 h 00|le 8 janv. à 20 heures|vendredi 8h du soir',
    id: "Jumat pukul 20.00|jum'at jam 8 malam",
    it: 'venerdi alle 20|ven ore 20:00|venerdì alle 8 di sera',
    ja: '金曜20時|金 ２０：００|1月8日(金) 午後8時|金曜日の夜八時',
    ko: '금요일 오후 8시|금 20시|1월 8일 저녁 8시에|2027. 1. 8. 20:00',
    nl: "vrijdag om 20.00 uur|vr 20u|vrijdag 8 uur 's avonds",
    pl: 'w piątek o 20|pt 20:00|piatek 20.00|8 stycznia 20:00',
    'pt-BR': 'sexta 20h|sexta-feira às 20h00|sex 20hs|sexta feira 8 da noite',
    ru: 'в пятницу в 20:00|пт 8 вечера|8 января 20:00',
    tr: "CUMA 20:00|cuma akşam 8|cuma günü saat 20.00'de",
    uk: "у п'ятницю о 20:00|пʼятниця 20:00",
    vi: 'thứ 6 20h|T6 8 giờ tối|thu sau 20:00|20h ngày 8 tháng 1',
    'zh-CN': '周五20点|星期五晚上八点|1月8号 20:00',
    'zh-TW': '週五晚上8點|星期五 20:00',
  }),
)('the ways to write Friday at 20:00 in %s', ([language, ways]) => {
  const found = ways.split('|').map((typed) => [typed, read(typed, language)]);
  expect(found.filter(([, when]) => when !== FRIDAY)).toEqual([]);
});

test.for(languages)('%s: every weekday, month and tomorrow, as Intl writes them', (language) => {
  const written = (at: number, options: Intl.DateTimeFormatOptions) =>
    new Intl.DateTimeFormat(language, { ...options, timeZone: 'UTC' }).format(at);
  for (let day = 6; day <= 12; day++) {
    for (const weekday of ['long', 'short'] as const) {
      const typed = `${written(Date.UTC(2027, 0, day), { weekday })} 11:30`;
      expect(read(typed, language), typed).toBe(`2027-01-${`${day}`.padStart(2, '0')} 11:30`);
    }
  }
  for (let month = 0; month < 12; month++) {
    const at = Date.UTC(2027, month, 9);
    const typed = `${written(at, { dateStyle: 'full' })} 20:30`;
    expect(read(typed, language), typed).toBe(`${new Date(at).toISOString().slice(0, 10)} 20:30`);
  }
  const tomorrow = new Intl.RelativeTimeFormat(language, { numeric: 'auto' }).format(1, 'day');
  expect(read(`${tomorrow} 20:00`, language)).toBe('2027-01-06 20:00');
});

test.for([
  ['20h30', 'en', '2027-01-05 20:30'],
  ['tomorrow 8pm', 'en', '2027-01-06 20:00'],
  ['tonight 8:30', 'en', '2027-01-05 20:30'],
  ['thurs 12am', 'en', '2027-01-07 00:00'],
  ['thurs 12pm', 'en', '2027-01-07 12:00'],
  ['Tuesday 13:00', 'en', '2027-01-05 13:00'],
  ['Tuesday 11:00', 'en', '2027-01-12 11:00'],
  ['fri 08:00', 'en', '2027-01-08 08:00'],
  ['13/01 20:00', 'en', '2027-01-13 20:00'],
  ['1/13 20:00', 'de', '2027-01-13 20:00'],
  ['Freitag 8:00', 'de', '2027-01-08 08:00'],
  ['Freitag 12:00 am 8.1.', 'de', '2027-01-08 12:00'],
  ['mar 20:00', 'es-ES', '2027-01-05 20:00'],
  ['9 mar 20:00', 'es-ES', '2027-03-09 20:00'],
  ['viernes 9 de la mañana', 'es-ES', '2027-01-08 09:00'],
  ['cumartesi 20:00', 'tr', '2027-01-09 20:00'],
  ['周二十点半', 'zh-CN', '2027-01-12 10:30'],
] as const)('"%s" in %s is %s', ([typed, language, when]) => {
  expect(read(typed, language)).toBe(when);
});

test.for([
  ['8', 'en', /`8` could be `08:00` or `20:00`/],
  ['Friday 8:30', 'en', /`08:30` or `20:30`/],
  ['venerdì alle 9', 'it', /`09:00` or `21:00`/],
  ['Friday 20', 'en', /what `20` stands for/],
  ['mar 9 20:00', 'es-ES', /what `9` stands for/],
  ['03/04 20:00', 'en', /could be April 3, 2027 or March 4, 2027/],
  ['03/04 20:00', 'pt-BR', /could be 3 de abril/],
  ['13/01/27 20:00', 'en', /understand `13\/01\/27`/],
  ['Thursday 2027-01-08 20:00', 'en', /January 8, 2027 is a Friday, not a Thursday/],
  ['t 8pm', 'en', /Tuesday or Thursday/],
  ['qu 20h', 'pt-BR', /quarta-feira or quinta-feira/],
  ['fri sat 8pm', 'en', /two days/],
  ['20:00 - 22:00', 'en', /two times/],
  ['Friday', 'en', /time of day/],
  ['', 'en', /time of day/],
  ['March 8pm', 'en', /day of the month/],
  ['25:00', 'en', /no such time/],
  ['20:61', 'en', /no such time/],
  ['20:00 am', 'en', /part of the day/],
  ['周五晚上12点', 'zh-CN', /part of the day/],
  ['2027-02-30 20:00', 'en', /no such date/],
  ['2027-00-00 20:00', 'en', /no such date/],
  ['next Friday 8pm', 'en', /understand `next`/],
  ['thứ sáu tới 9:00', 'vi', /understand/],
  ['8pm PT', 'en', /understand `pt`/],
  ['20:00 UTC-3', 'en', /understand `utc`/],
  ['8 Jan 20:00 +3', 'en', /understand `\+3`/],
  ['in 2h', 'en', /understand `in`/],
  ['11:00', 'en', /January 5, 2027 at 11:00 has passed/],
  ['yesterday 8pm', 'en', /has passed/],
  ['30 Dec 20:00', 'en', /December 30, 2026 at 20:00 has passed/],
  ['2030-01-08 20:00', 'en', /a year/],
  [`fri 8pm${' '.repeat(100)}UTC`, 'en', /understand/],
] as const)('"%s" in %s is refused with its cause', ([typed, language, cause]) => {
  expect(read(typed, language)).toMatch(cause);
});

test('a bare time goes on to tomorrow overnight, or for what is daily', () => {
  expect(read('00:30', 'en', { now: Date.UTC(2027, 0, 6, 2) })).toBe('2027-01-06 00:30');
  expect(read('11:00', 'en', { isDaily: true })).toBe('2027-01-06 11:00');
});

test('a closing date needs no time', () => {
  expect(read('31 Jan', 'en', { defaultTime: { hour: 23, minute: 59 } })).toBe('2027-01-31 23:59');
});

test("the person's language wins over the server's", () => {
  expect(read('do 20:00', 'de', { languages: ['de', 'pt-BR'] })).toBe('2027-01-07 20:00');
  expect(read('dom 20:00', 'de', { languages: ['de', 'pt-BR'] })).toBe('2027-01-10 20:00');
});

test('any text gives a time to come, or a short refusal in which it stays text', () => {
  const pieces = [
    ...'0123456789:/.- `@<\n\u202e'.split(''),
    ...'fri|pm|jan|h|月|時|😀|2027|99'.split('|'),
  ];
  const random = seeded(1);
  const piece = () => pieces[Math.floor(random() * pieces.length)];
  for (let tries = 0; tries < 1000; tries++) {
    const typed = Array.from({ length: 1 + (tries % 9) }, piece).join('');
    const when = readWhen(typed, { zone: '+05:45', now: NOW, languages: ['en'] });
    if ('at' in when) expect(when.at).toBeGreaterThan(NOW);
    else expect(translatorFor().say(when.why)).toMatch(/^([^`@<\n]|`[^`\n]+`){1,150}$/);
  }
});

test.for(languages)("%s: the options' own examples can be read", (language) => {
  const { t } = translatorFor(language);
  /** Some run of its words that ends with the description must be a time. */
  const endsInATime = (description: string, more = {}) =>
    description.split(' ').some((_, at, words) =>
      /^2027-01-(06|31) /.test(
        read(
          words
            .slice(at)
            .join(' ')
            .replace(/.*[：、]/, ''),
          language,
          more,
        ),
      ),
    );
  expect(endsInATime(t('command.tournament.at'))).toBe(true);
  expect(
    endsInATime(t('command.tournament.until'), { defaultTime: { hour: 23, minute: 59 } }),
  ).toBe(true);
});
