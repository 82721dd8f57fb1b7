import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/base/package-path.ts';
import { bundle } from '../support/bundle.ts';
import { simulateYear } from './year/year.ts';

const SEED = 2;
/** Each fault has many chances to show in so many nights, so no seed needs pinning. */
const DAYS = 200;

test('a year of three schedules holds, and meets every outcome', async () => {
  const outcomes = ['held', 'too few', 'nobody', 'missed', 'skipped'];
  const seen = await simulateYear(SEED);
  expect(Object.keys(seen)).toEqual(expect.arrayContaining(outcomes));
  expect(seen.late).toBeGreaterThan(0);
  expect(seen.paused).toBeGreaterThan(0);
});

test.each([
  {
    name: 'the check that no other process opened the night',
    file: 'features/schedules/timetable.ts',
    safeguard: 'if (was !== is) transaction.put(',
    instead: 'if (isWake) transaction.expect.delete(key); if (was !== is) transaction.put(',
    caught: /came twice/,
  },
  {
    name: 'the word on a night that an outage took',
    file: 'features/schedules/catch-up.ts',
    safeguard: 'missed.length > 0',
    instead: 'false',
    caught: /neither happened nor was skipped/,
  },
  {
    name: 'the move of a schedule to a new zone',
    file: 'features/schedules/calendar.ts',
    safeguard: 'at >= now + LEAST_NOTICE_MS ? at : night.at',
    instead: 'night.at',
    caught: /was set for/,
  },
  {
    name: 'the spare channel for a lobby that is shut out',
    file: 'features/schedules/lobbies.ts',
    safeguard: 'if (isOutOfSight(sight))',
    instead: 'if (false)',
    caught: /nobody could see/,
  },
])('the year fails without $name', async ({ name, file, safeguard, instead, caught }) => {
  const path = packagePath('src', file);
  const source = await readFile(path, 'utf8');
  expect(source).toContain(safeguard);
  const built = await bundle(packagePath('test', 'simulation', 'year', 'year.ts'), name, {
    [path]: source.replace(safeguard, instead),
  });
  const broken: typeof simulateYear = (await import(pathToFileURL(built).href)).simulateYear;
  await expect(broken(SEED, { days: DAYS })).rejects.toThrow(caught);
});
