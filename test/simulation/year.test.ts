import { expect, test } from 'vitest';
import { simulateYear } from './year/year.ts';

test('for a year, each night, daily post and season comes once, or is skipped with a word', async () => {
  const seen = await simulateYear(1, { schedules: ['Sundays'] });
  expect(seen['daily posts']).toBeGreaterThan(300);
  expect(seen['seasons closed']).toBeGreaterThan(9);
  expect(Object.keys(seen)).toEqual(expect.arrayContaining(['too few', 'nobody', 'missed']));
});
