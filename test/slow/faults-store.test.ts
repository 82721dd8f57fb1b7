import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { RedisStore } from '../../src/store/redis/store.ts';
import { midGame, midGameHere, runBotInRealTime, setStage } from '../support/bots.ts';
import { Child } from '../support/child.ts';
import { copyMatch, someGame } from '../support/copies.ts';
import { MAIN } from '../support/fours.ts';
import { movesOf, textOf } from '../support/reading.ts';
import { hasRedis } from '../support/redis-server.ts';
import { startRelay } from '../support/relay.ts';

type Scene = Awaited<ReturnType<typeof midGameHere>>;

const UNSURE = 'not sure that went through';

/** Ada clicks column 3 again until it shows, as she was told to, and the game is played out. */
async function expectPlayToResume({ chat, board }: Pick<Scene, 'chat' | 'board'>) {
  await expect.poll(async () => movesOf(await chat.press(chat.ada, board, '3'))).toBe('123');
  expect(textOf(await chat.drop(board, '23272'))).toContain(`<@${chat.ben.id}> wins`);
  expect(await chat.tally()).toContain('**Ben**: 1 win, 0 losses');
}

describe.skipIf(!hasRedis)('when Redis is', () => {
  test('frozen, the click is answered truthfully and play resumes', async () => {
    const scene = await midGameHere(onTestFinished, 'redis');
    const { chat, board, redis } = scene;
    redis.child.signal('SIGSTOP');
    const answer = await chat.press(chat.ada, board, '3');
    expect([answer.visibleTo, textOf(answer)]).toEqual([
      chat.ada.id,
      expect.stringContaining(UNSURE),
    ]);
    redis.child.signal('SIGCONT');
    await expectPlayToResume(scene);
  });

  test('frozen, a command leaves no public placeholder behind', async () => {
    const { chat, discord, redis } = await midGameHere(onTestFinished, 'redis');
    redis.child.signal('SIGSTOP');
    onTestFinished(() => redis.child.signal('SIGCONT'));
    const sent = discord.command({ user: chat.cleo, channel: chat.channel, name: 'dice' });
    expect((await sent.answered).type).not.toBe('failed');
    const seenBy = (id: string) => discord.messages(chat.channel.id, id).slice(1).map(textOf);
    await expect.poll(() => seenBy(chat.cleo.id)).toEqual([expect.stringContaining(UNSURE)]);
    expect(seenBy(chat.ada.id)).toEqual([]);
  });

  test('restarted, play resumes where it was', async () => {
    const scene = await midGameHere(onTestFinished, 'redis');
    const { chat, board, redis } = scene;
    await redis.child.kill();
    expect(textOf(await chat.press(chat.ada, board, '3'))).toContain(UNSURE);
    await redis.restart();
    await expectPlayToResume(scene);
  });

  test('full, nothing is half written and the log says why', async () => {
    const scene = await midGameHere(onTestFinished, 'redis');
    const { chat, board, redis, bot } = scene;
    await redis.call('CONFIG', 'SET', 'maxmemory', 1);
    expect(textOf(await chat.press(chat.ada, board, '3'))).toContain(UNSURE);
    await bot.logged.printed(/OOM/);
    expect(chat.moves(board)).toBe('12');
    await redis.call('CONFIG', 'SET', 'maxmemory', 0);
    await expectPlayToResume(scene);
  });

  test('full of expired games, they are removed and play resumes', async () => {
    const scene = await midGame(onTestFinished, 'redis');
    const { redis, bot } = scene;
    // The bot's own connection gives up after a second, too soon for 5 MB on a busy machine.
    const store = new RedisStore(new Redis(redis.url), 'fours');
    onTestFinished(() => store.close());
    const game = await someGame(store);
    bot.signal('SIGSTOP');
    const places = Array.from({ length: 600 }, () => game.place);
    const ended = { endedAt: 1, requestIds: ['1'.repeat(8000)] };
    await copyMatch(store, game, places, { moves: '1212121', since: 1 }, ended);
    const used = Number(/used_memory:(\d+)/.exec(String(await redis.call('INFO', 'memory')))?.[1]);
    await redis.call('CONFIG', 'SET', 'maxmemory', used - 2_000_000);
    await expect(redis.call('SET', 'room', 1)).rejects.toThrow('OOM');
    bot.signal('SIGCONT');
    await expect.poll(() => redis.call('KEYS', '*:game:*')).toHaveLength(1);
    await expectPlayToResume(scene);
  });

  test('flushed of scripts, nobody notices', async () => {
    const { chat, board, redis } = await midGameHere(onTestFinished, 'redis');
    await redis.call('SCRIPT', 'FLUSH');
    expect(movesOf(await chat.drop(board, '3'))).toBe('123');
  });

  test("cut off before a commit's reply, the winning move shows and counts once", async () => {
    const { chat, env, redis } = await setStage(onTestFinished, 'redis');
    const relay = await startRelay(onTestFinished, redis.port);
    await runBotInRealTime(onTestFinished, { ...env, REDIS_URL: relay.url });
    const board = await chat.drop(await chat.startMatch(), '121212');
    relay.loseReplyTo = '1212121';
    await chat.press(chat.ada, board, '1');
    await expect.poll(() => chat.moves(board)).toBe('1212121');
    expect(relay.lost).toBe(1);
    expect(await chat.tally()).toContain('**Ada**: 1 win, 0 losses');
  });
});

// These use util-linux to take away a process's room or its rights.
describe.runIf(process.platform === 'linux')("when the embedded store's disk is", () => {
  test('full, the error is clear and what was stored is whole', async () => {
    const scene = await midGame(onTestFinished);
    const { chat, board, bot, env } = scene;
    const limit = (size: string) =>
      execFileSync('prlimit', [`--pid=${bot.process.pid}`, `--fsize=${size}:`]);
    limit('8192');
    expect(textOf(await chat.press(chat.ada, board, '3'))).toContain(UNSURE);
    await bot.printed(/Cannot use the store in .*its disk has room/);
    limit('unlimited');
    await expect.poll(async () => movesOf(await chat.press(chat.ada, board, '3'))).toBe('123');
    await bot.kill();
    await runBotInRealTime(onTestFinished, env);
    await expectPlayToResume(scene);
  });

  test('read-only, the start stops with the fix and what was stored is whole', async () => {
    const scene = await midGameHere(onTestFinished);
    await scene.bot.stop();
    const folder = join(scene.env.DATA_DIR ?? '', 'bot', 'store');
    const setModes = (mode: number) => {
      for (const name of ['.', ...readdirSync(folder)]) chmodSync(join(folder, name), mode);
    };
    setModes(0o500);
    // Root ignores file modes unless it gives up that power.
    const asUser = process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : [];
    const env = { PATH: process.env.PATH, ...scene.env };
    const bot = new Child('env', [...asUser, process.execPath, MAIN], { env, cwd: folder });
    onTestFinished(() => bot.kill());
    const status = await bot.exited;
    setModes(0o700);
    expect([status, bot.output]).toEqual([
      1,
      expect.stringMatching(/^Cannot use the store.*writable/),
    ]);
    await runBotInRealTime(onTestFinished, scene.env);
    await expectPlayToResume(scene);
  });
});
