import { describe, expect, onTestFinished, test } from 'vitest';
import { setStage, spawnBot } from '../support/bots.ts';
import { type Env, fours } from '../support/fours.ts';
import { hasRedis, RedisServer } from '../support/redis-server.ts';

const NO_AOF = ['--appendonly', 'no'];
const EVICTS = ['--maxmemory-policy', 'allkeys-lru'];

async function ended(env: Env, ...args: string[]) {
  const run = fours(onTestFinished, args, env);
  return { status: await run.exited, output: run.output };
}

async function stage(redisSettings?: string[], more: Env = {}) {
  const { chat, env } = await setStage(onTestFinished);
  chat.discord.portal.installParams[0] = { scopes: ['bot'], permissions: '8' };
  const redis = redisSettings && (await RedisServer.start(onTestFinished, redisSettings));
  return { chat, env: { ...env, ...more, REDIS_URL: redis?.url }, redis: redis as RedisServer };
}

async function expectStartWithCaution(env: Env, words: RegExp) {
  await (await spawnBot(onTestFinished, env)).printed(words);
  const { status, output } = await ended(env, 'doctor');
  expect([status, /^! .*\n(.*)/m.exec(output)?.[1]]).toEqual([0, expect.stringMatching(words)]);
}

async function expectStopUntilAccepted(words: RegExp, redisSettings?: string[], more?: Env) {
  const { chat, env } = await stage(redisSettings, more);
  const start = await ended(env);
  expect(start).toEqual({ status: 1, output: expect.stringMatching(words) });
  expect(start.output).toContain('ACCEPT_DATA_LOSS=true');
  expect(chat.discord.gateway.identifies).toBe(0);
  expect((await ended(env, 'doctor')).output).toMatch(new RegExp(`✗ .*\\n.*${words.source}`));
  await expectStartWithCaution({ ...env, ACCEPT_DATA_LOSS: 'true' }, words);
}

test('a disk that is wiped stops the start, until the loss is accepted', () =>
  expectStopUntilAccepted(/will be lost.*Heroku.*REDIS_URL/, undefined, { DYNO: 'worker.1' }));

describe.skipIf(!hasRedis)('a Redis', () => {
  test.each([
    ['saves nothing', NO_AOF, /no persistence.*appendonly yes/],
    ['evicts', EVICTS, /may evict.*noeviction/],
  ])('that %s stops the start, until the loss is accepted', (_, settings, words) =>
    expectStopUntilAccepted(words, settings),
  );

  test.each([
    ['only takes snapshots', [...NO_AOF, '--save', '3600 1'], /last snapshot/],
    ['will not say', [...NO_AOF, '--rename-command', 'CONFIG', ''], /if it takes any/],
  ])('that %s starts, and passes doctor', async (_, settings, words) => {
    await expectStartWithCaution((await stage(settings)).env, words);
  });

  test('that was away at the start stops the bot once it is seen to evict', async () => {
    const { env, redis } = await stage(EVICTS);
    await redis.child.kill();
    const bot = await spawnBot(onTestFinished, env);
    await redis.restart();
    expect([await bot.exited, bot.output]).toEqual([1, expect.stringContaining('ACCEPT_DATA')]);
  });
});
