// biome-ignore-all lint/suspicious/noTemplateCurlyInString: settings hold unexpanded variables.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { chooseRedis } from '../../src/config/choose-redis.ts';
import { parseSettings } from '../../src/config/settings.ts';
import { unusedNames } from '../../src/config/unused.ts';
import type { Env } from '../support/fours.ts';
import { tempFolder } from '../support/scratch.ts';

const choose = (values: Env, { file = {}, data = undefined as string | undefined } = {}) =>
  chooseRedis({ ...file, ...values }, file, async () => data);

const LINK = 'tcp://10.0.0.1:7000';

test.each<[Env, string]>([
  [{ REDIS_HOST: 'cache' }, 'redis://cache:6379/0'],
  [{ REDIS_HOST: 'cache:7000', REDIS_PORT: '7000' }, 'redis://cache:7000/0'],
  [{ REDIS_HOST: '::1', REDIS_SSL: 'False', REDIS_PASSWORD: 'null' }, 'redis://[::1]:6379/0'],
  [
    { REDIS_HOST: 'cache', REDIS_PASS: 'a/b$#', REDIS_DB: '2', REDIS_TLS: '1' },
    'rediss://:a%2Fb%24%23@cache:6379/2',
  ],
  [
    { REDISHOST: 'cache', REDISPORT: '1', REDISUSER: 'ada', REDISPASSWORD: 'pw' },
    'redis://ada:pw@cache:1/0',
  ],
  [{ REDIS_HOST: 'rediss://cache' }, 'rediss://cache'],
  [{ REDIS_SOCKET: '/run/redis.sock', REDIS_DB: '1' }, 'unix:///run/redis.sock?db=1'],
  [{ REDIS_TLS_URL: 'rediss://cache' }, 'rediss://cache'],
  [{ VALKEY_URL: 'valkey://cache' }, 'valkey://cache'],
  [
    { REDIS_HOST: 'redis.games.svc', REDIS_PORT: LINK, REDIS_SERVICE_HOST: '10.0.0.1' },
    'redis://redis.games.svc:7000/0',
  ],
  [
    {
      REDIS_URL: 'redis://default:pw@cache',
      REDISHOST: 'cache',
      REDISPORT: '6379',
      REDISUSER: 'default',
      REDIS_PASSWORD: 'pw',
    },
    'redis://default:pw@cache',
  ],
])('%j means %s, with no warning', async (values, url) => {
  expect(await choose(values)).toMatchObject({ url, warnings: [] });
});

test.each<[Env, string | undefined, RegExp]>([
  [
    { REDIS_URL: 'redis://cache', REDIS_DB: '2', REDIS_PASSWORD: 'hunter2' },
    'redis://cache',
    /REDIS_DB, REDIS_PASSWORD\./,
  ],
  [
    { REDIS_HOST: 'cache', REDIS_CLUSTER_MODE: 'true' },
    'redis://cache:6379/0',
    /REDIS_CLUSTER_MODE/,
  ],
  [{ REDIS_HOST: 'cache', REDISHOST: 'other' }, 'redis://cache:6379/0', /^Not used: REDISHOST/],
  [{ REDIS_HOST: 'cache', REDIS_PORT: LINK }, 'redis://cache:6379/0', /^Not used: REDIS_PORT/],
  [{ REDIS_PORT: LINK, REDIS_PORT_7000_TCP: LINK }, undefined, /REDIS_PORT\. Kubernetes/],
  [{ REDIS_PASSWORD: 'hunter2' }, undefined, /Set REDIS_URL or REDIS_HOST/],
  [
    { UPSTASH_REDIS_REST_URL: 'https://cache', UPSTASH_REDIS_REST_TOKEN: 'hunter2' },
    undefined,
    /rediss:/,
  ],
])('%j means %s, with a warning', async (values, url, words) => {
  const choice = await choose(values);
  expect(choice).toMatchObject({ url, warnings: [expect.stringMatching(words)] });
  expect(choice.warnings.join()).not.toContain('hunter2');
});

test.each<[Env, RegExp]>([
  [{ REDIS_HOST: ':hunter2@cache' }, /^REDIS_HOST must be a host/],
  [{ REDIS_HOST: '${CACHE_HOST}' }, /^REDIS_HOST holds the variable CACHE_HOST/],
  [{ REDIS_HOST: 'cache', REDIS_PORT: 'hunter2' }, /^REDIS_PORT must be a port/],
  [{ REDIS_HOST: 'cache', REDIS_PORT: '70000' }, /REDIS_PORT must have ports from 1/],
  [{ REDIS_HOST: 'cache', REDIS_TLS: 'hunter2' }, /^REDIS_TLS must be true or false/],
  [{ REDIS_HOST: 'cache', REDIS_DB: 'hunter2' }, /^REDIS_DB must be a database number/],
  [{ REDIS_HOST: 'cache', REDIS_PASSWORD_FILE: 'hunter2' }, /^REDIS_PASSWORD_FILE must.*ENOENT/],
  [{ REDIS_SOCKET: 'redis.sock' }, /^REDIS_SOCKET must be a whole path/],
  [{ KV_URL: 'https://:hunter2@cache' }, /KV_URL must be an address/],
  [{ REDIS_PASSWORD: 'hunter2' }, /Set REDIS_URL or REDIS_HOST/],
  [{ UPSTASH_REDIS_REST_URL: 'https://cache' }, /over HTTP/],
])('%j in .env stops the start, unless the embedded store has data', async (file, words) => {
  await expect(choose({}, { file })).rejects.toThrow(words);
  await expect(choose({}, { file })).rejects.not.toThrow('hunter2');
  const kept = await choose({}, { file, data: 'data/bot' });
  expect(kept.url).toBeUndefined();
  expect([...kept.warnings, ...(kept.passedOver ?? [])].join()).toContain(Object.keys(file)[0]);
});

test('a secret is read from a file however it was saved, and must be alone there', async () => {
  const path = join(tempFolder(onTestFinished), 'secret');
  writeFileSync(path, '\ufeffredis://:pw@cache\r\n', 'utf16le');
  expect((await choose({ REDIS_URL_FILE: path })).url).toBe('redis://:pw@cache');
  for (const text of ['', 'one\ntwo']) {
    writeFileSync(path, text);
    await expect(choose({ REDIS_URL_FILE: path })).rejects.toThrow('on one line');
  }
});

test.each([
  ['REDIS_URL', 'redis://${REDIS_HOST}:6379', 'REDIS_HOST'],
  ['REDIS_URL', 'redis://:hunter2@$REDIS_HOST', 'REDIS_HOST'],
  ['REDIS_URL', 'redis://cache:${REDIS_PORT:-6379}', 'REDIS_PORT'],
  ['REDIS_URL', '${{ Redis.REDIS_URL }}', 'REDIS_URL'],
  ['DISCORD_TOKEN', '$(TOKEN)', 'TOKEN'],
  ['DISCORD_GUILD_ID', '%GUILD_ID%', 'GUILD_ID'],
])('%s=%s names the unexpanded %s', (name, value, variable) => {
  expect(() => parseSettings({ [name]: value })).toThrow(`${name} holds the variable ${variable} `);
});

test("other bots' names get a warning, and the rest of the environment none", () => {
  const file = { PREFIX: '!', HTTP_PROXY: 'http://proxy', SHVUDGVYMG: '=' };
  const values = {
    ...file,
    CLIENT_ID: '1',
    CLIENT_SECRET: '2',
    BOT_TOKEN: '3',
    HOME: '/',
    DISCORD_GUILD_ID: '4',
  };
  expect(unusedNames(values, file, ['DISCORD_GUILD_ID'])).toEqual([
    expect.stringMatching(/^Not used: PREFIX\. /),
    expect.stringMatching(/^Not used: HTTP_PROXY\. .*only HTTPS_PROXY/),
    expect.stringMatching(/^Not used: CLIENT_ID, CLIENT_SECRET\. /),
    'Not used: BOT_TOKEN. Fours calls it DISCORD_TOKEN.',
  ]);
});
