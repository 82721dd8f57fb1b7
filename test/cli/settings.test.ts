import { readFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { expect, test } from 'vitest';
import { parseSettings } from '../../src/config/settings.ts';

test('the environment wins over the file, and an empty value is unset', () => {
  const file = { TURN_SECONDS: '10', IDLE_SECONDS: '20', DISCORD_TOKEN: '' };
  const settings = parseSettings(file, { TURN_SECONDS: '1', IDLE_SECONDS: '', REDIS_URL: ' ' });
  expect(settings).toMatchObject({ TURN_SECONDS: 1, IDLE_SECONDS: 20 });
  expect(settings.DISCORD_TOKEN).toBeUndefined();
  expect(settings.REDIS_URL).toBeUndefined();
});

test('.env.example, copied as it is, gives the defaults', () => {
  const settings = parseSettings(parse(readFileSync('.env.example')));
  expect(settings).toEqual(parseSettings({}));
  expect(settings.TURN_SECONDS).toBe(300);
});

test.each([
  ['TURN_SECONDS', '0'],
  ['TURN_SECONDS', '1.5'],
  ['TURN_SECONDS', '5m'],
  ['TURN_SECONDS', '1e3'],
  ['PLAYGROUND_PORT', '70000'],
  ['DISCORD_GUILD_ID', 'my server'],
  ['DISCORD_API_URL', 'localhost:8080'],
  ['REDIS_URL', 'http://:hunter2@127.0.0.1'],
  ['LOG_LEVEL', 'loud'],
  ['ACCEPT_DATA_LOSS', 'maybe'],
  ['SHARD_COUNT', '0'],
  ['SHARD_IDS', 'first'],
  ['SHARD_IDS', '0'],
])('%s=%s is refused by name, with the fix', (name, value) => {
  expect(() => parseSettings({ [name]: value })).toThrow(new RegExp(`^${name} must (?!.*hunter2)`));
});

test('SHARD_IDS takes lists and ranges, within SHARD_COUNT', () => {
  expect(parseSettings({ SHARD_COUNT: '8', SHARD_IDS: '0, 2-4,4' }).SHARD_IDS).toEqual([
    0, 2, 3, 4,
  ]);
  expect(() => parseSettings({ SHARD_COUNT: '2', SHARD_IDS: '2' })).toThrow('from 0 to 1');
});

test.each([
  ['8080', 8080],
  ['0', undefined],
  ['70000', undefined],
  ['tcp://10.0.0.1:80', undefined],
])('PORT=%s gives %s, and never stops the start', (PORT, expected) => {
  expect(parseSettings({ PORT }).PORT).toBe(expected);
});
