import { expect, test } from 'vitest';
import { movedStart, nightAfter } from '../../src/features/schedules/calendar.ts';
import type { Night, Schedule } from '../../src/features/schedules/schedule.ts';
import { readWhen, type When } from '../../src/features/schedules/when/read.ts';

/** The first few starts, in UTC, of what was asked for on this date. */
function starts(zone: string, askedOn: string, typed: string, repeat: Schedule['repeat'], n = 3) {
  const first = readWhen(typed, { zone, now: Date.parse(askedOn), languages: ['en'] }) as When;
  const nights: Night[] = [first];
  for (let at = 1; at < n; at++)
    nights.push(nightAfter(nights[at - 1] as Night, { ...first, repeat }, zone) as Night);
  return nights.map(({ at }) => new Date(at).toISOString().slice(0, 16));
}

test('Fridays at 20:00 in São Paulo are 23:00 in UTC all year', () => {
  const year = starts('America/Sao_Paulo', '2027-01-01', 'Friday 20:00', 'weekly', 53);
  expect([year[0], year[52]]).toEqual(['2027-01-01T23:00', '2027-12-31T23:00']);
  expect(year.filter((start) => !start.endsWith('23:00'))).toEqual([]);
});

test.for([
  [
    'Europe/Berlin',
    '2027-03-25',
    'Saturday 20:00',
    'weekly',
    '03-27T19:00 04-03T18:00 04-10T18:00',
  ],
  ['America/New_York', '2027-03-13', '02:30', 'daily', '03-13T07:30 03-14T07:30 03-15T06:30'],
  ['America/New_York', '2027-03-13', 'sun 02:30', 'weekly', '03-14T07:30 03-21T06:30 03-28T06:30'],
  ['America/New_York', '2027-11-06', '01:30', 'daily', '11-06T05:30 11-07T05:30 11-08T06:30'],
  ['Asia/Kathmandu', '2027-01-01T12:00Z', '00:00', 'daily', '01-01T18:15 01-02T18:15 01-03T18:15'],
  ['-03:00', '2027-01-01T12:00Z', '20h30', 'daily', '01-01T23:30 01-02T23:30 01-03T23:30'],
  // Samoa had no 30 December in 2011.
  ['Pacific/Apia', '2011-12-29T12:00Z', '20:00', 'daily', '12-30T06:00 12-31T06:00 01-01T06:00'],
] as const)('%s, from %s: %s, %s', ([zone, askedOn, typed, repeat, expected]) => {
  const found = starts(zone, askedOn, typed, repeat).map((start) => start.slice(5));
  expect(found.join(' ')).toBe(expected);
});

test('a night keeps its old start where the new zone would put it in the past', () => {
  const now = Date.parse('2027-01-08T15:00Z');
  const night = readWhen('20:00', { zone: 'America/Sao_Paulo', now, languages: ['en'] }) as When;
  expect(movedStart(night, night, 'Europe/Berlin', now)).toBe(Date.parse('2027-01-08T19:00Z'));
  expect(movedStart(night, night, 'Asia/Tokyo', now)).toBe(night.at);
});
