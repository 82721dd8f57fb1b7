import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { midGame, midGameHere, runBot, setStage, spawnBot } from '../support/bots.ts';
import { type Env, fours } from '../support/fours.ts';
import { movesOf } from '../support/reading.ts';
import { hasRedis, RedisServer } from '../support/redis-server.ts';
import { tempFolder } from '../support/scratch.ts';

async function refusal(env: Env, ...args: string[]) {
  const run = fours(onTestFinished, args, env);
  expect(await run.exited).toBe(1);
  expect(run.output).not.toMatch(/Logged in|--replace|\n +at /);
  return run.output;
}

async function move(from: Env, to: Env) {
  const exported = fours(onTestFinished, ['export'], from);
  expect(await exported.exited).toBe(0);
  const file = join(tempFolder(onTestFinished), 'backup.jsonl');
  writeFileSync(file, exported.stdout);
  expect(await fours(onTestFinished, ['import', file], to).exited).toBe(0);
}

describe.skipIf(!hasRedis)('a bot that has run on Redis', () => {
  test('does not start without it, and goes on once it is set again', async () => {
    const redis = await RedisServer.start(onTestFinished, [], [], { password: 'hunter2' });
    const parts = { REDIS_HOST: redis.address, REDIS_PASSWORD: 'hunter2' };
    const { chat, env, bot, board } = await midGame(onTestFinished, 'embedded', parts);
    await bot.kill();
    const without = { ...env, REDIS_HOST: undefined, REDIS_PASSWORD: undefined };
    for (const args of [[], ['doctor'], ['export']]) {
      expect(await refusal(without, ...args)).toContain(
        `keeps its games in Redis at ${redis.address}/0, but no setting names a Redis now`,
      );
    }
    expect(await refusal({ ...env, REDIS_DB: '1' })).toMatch(/name another.*\/1 holds nothing/);
    const file = join(env.DATA_DIR ?? '', 'last-redis.txt');
    expect(readFileSync(file, 'utf8')).toBe(`${redis.address}/0\n`);

    await spawnBot(onTestFinished, env);
    expect(movesOf(await chat.drop(board, '3'))).toBe('123');
  });

  test('follows it to a new address, and moves back to the folder by an import', async () => {
    const { chat, env, bot, board, redis } = await midGame(onTestFinished, 'redis');
    await bot.kill();
    const renamed = { ...env, REDIS_URL: `redis://localhost:${redis.port}` };
    const followed = await spawnBot(onTestFinished, renamed);
    expect(followed.output).toContain('Games now come from Redis at localhost');
    await followed.kill();

    const embedded = { ...env, REDIS_URL: undefined };
    await move(renamed, embedded);
    await spawnBot(onTestFinished, embedded);
    expect(movesOf(await chat.drop(board, '3'))).toBe('123');
  });

  test('stops when another Redis, away at the start, turns out to be empty', async () => {
    const { env, bot } = await midGame(onTestFinished, 'redis');
    await bot.kill();
    const other = await RedisServer.start(onTestFinished);
    await other.child.kill();
    const late = await spawnBot(onTestFinished, { ...env, REDIS_URL: other.url });
    await other.restart();
    expect([await late.exited, late.output]).toEqual([1, expect.stringContaining('holds nothing')]);
  });
});

describe.skipIf(!hasRedis)('a bot with data in its folder', () => {
  test('starts on an empty Redis only after an import', async () => {
    const { chat, env, bot, board } = await midGameHere(onTestFinished);
    await bot.stop();
    const redis = await RedisServer.start(onTestFinished);
    const onRedis = { ...env, REDIS_URL: redis.url };
    expect(await refusal(onRedis)).toMatch(/1 game .*holds nothing.*export.*import/s);
    expect(await redis.call('DBSIZE')).toBe(0);

    await move(env, onRedis);
    await spawnBot(onTestFinished, onRedis);
    expect(movesOf(await chat.drop(board, '3'))).toBe('123');
  });

  test('stops if Redis has data too, says what each holds, and loses neither', async () => {
    const { chat, env, redis } = await setStage(onTestFinished, 'redis');
    const first = await spawnBot(onTestFinished, env);
    await chat.drop(await chat.startMatch(), '1212121');
    const board = await chat.drop(await chat.startMatch(), '12');
    await first.kill();
    rmSync(join(env.DATA_DIR ?? '', 'last-redis.txt'));
    const embedded = { ...env, REDIS_URL: undefined };
    const second = await runBot(onTestFinished, embedded);
    await chat.run(chat.cleo, 'dice');
    await second.stop();

    const byHost = { ...embedded, REDIS_HOST: redis.address };
    for (const output of [
      await refusal(env),
      await refusal(byHost),
      await refusal(byHost, 'doctor'),
      await refusal(byHost, 'export'),
    ]) {
      expect(output).toMatch(/two places.*\n.*folder.* 1 game and 0 player records/);
      expect(output).toMatch(/Redis at .* 2 games and 2 player records.\n *To go on with Redis/);
    }
    const folder = join(env.DATA_DIR ?? '', 'bot');
    renameSync(folder, `${folder}-old`);
    await spawnBot(onTestFinished, byHost);
    expect(movesOf(await chat.drop(board, '3'))).toBe('123');
  });
});
