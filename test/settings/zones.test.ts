import { expect, test } from 'vitest';
import { momentIn, nameOfZone } from '../../src/base/zones.ts';
import { Refusal } from '../../src/discord/interaction.ts';
import { findZones } from '../../src/features/settings/find-zone.ts';
import { NICKNAMES, WELL_KNOWN } from '../../src/features/settings/zone-names.ts';
import { readZone } from '../../src/features/settings/zone-option.ts';
import { translatorFor } from '../../src/ui/translator.ts';

const NOW = Date.UTC(2027, 0, 8);

function read(typed: string, language = 'en') {
  try {
    return readZone(typed, translatorFor(language), NOW);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return translatorFor().say(error.text);
  }
}

test.for([
  [
    'America/Sao_Paulo',
    ['America/Sao_Paulo', 'sao paulo', ' São Paulo ', 'america/sao paulo', 'Brasília'],
  ],
  ['Asia/Kathmandu', ['Asia/Kathmandu', 'Asia/Katmandu', 'nepal']],
  ['Asia/Kolkata', ['calcutta', 'Kolkata', 'India']],
  ['Europe/Berlin', ['Germany', 'CET']],
  ['Europe/Istanbul', ['İstanbul']],
  ['America/New_York', ['new-york', 'EST']],
  ['America/St_Johns', ["St. John's"]],
  ['US/Eastern', ['US/Eastern']],
  ['-03:00', ['UTC-3', 'utc −3', 'GMT-03:00', '-3', '-0300', 'ＵＴＣ－３']],
  ['+05:45', ['GMT+5:45', '+0545', 'UTC+5.75', 'UTC+5.45']],
  ['+05:30', ['UTC+5.5', 'utc+5,5', 'UTC+530']],
  ['+14:00', ['UTC+14', 'UTC 14']],
  ['UTC', ['UTC', 'gmt', 'UTC+0', '-00:00', 'Etc/UTC']],
] as const)('%s is read from each of its names', ([zone, names]) => {
  expect(names.map((name) => read(name))).toEqual(names.map(() => zone));
});

test("a country is read in the asker's language too", () => {
  expect([read('日本', 'ja'), read('Polska', 'pl'), read('대한민국', 'ko')]).toEqual([
    'Asia/Tokyo',
    'Europe/Warsaw',
    'Asia/Seoul',
  ]);
});

test.for([
  ['Brazil', /several time zones, such as `America\/Sao_Paulo`/],
  ['IST', /several.*`Asia\/Kolkata`.*`Europe\/Dublin`/],
  ['UTC 3', /several.*`UTC\+3` or `UTC-3`/],
  ['sao', /part of a name.*`America\/Sao_Paulo` or `Africa\/Sao_Tome`/],
  ['UTC+15', /from `UTC-12` to `UTC\+14`/],
  ['UTC-3:07', /don't know/],
  ['Mars/Olympus', /don't know/],
  ['2027-01-08T00:00Z', /don't know/],
  ['**@everyone**', /“\\\*\\\*\\@everyone/],
  ['?', /don't know/],
] as const)('%s is refused with its cause', ([typed, cause]) => {
  expect(read(typed)).toMatch(cause);
});

test('every suggestion reads back as itself', () => {
  const { zones } = findZones('', 'en');
  expect(zones.length).toBeGreaterThan(400);
  expect(zones).toEqual(expect.arrayContaining([...WELL_KNOWN, ...Object.keys(NICKNAMES)]));
  for (const zone of [...zones, '-03:00', '+05:45', '-00:30', '+10:00'])
    expect(findZones(nameOfZone(zone), 'en').zones).toEqual([zone]);
});

test.for(['Asia/Kathmandu', '+05:45'])('midnight in %s is 18:15 in UTC', (zone) => {
  expect(momentIn(zone, 20_000)).toBe(Date.UTC(1970, 0, 20_000, 18, 15));
});
