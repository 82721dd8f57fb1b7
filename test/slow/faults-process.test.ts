import { setTimeout as sleep } from 'node:timers/promises';
import { describe, type TestContext, test } from 'vitest';
import type { ChatMessage } from '../../src/playground/discord/model.ts';
import {
  midGame,
  midGameHere,
  runBotInRealTime,
  STORES,
  setStage,
  spawnBot,
} from '../support/bots.ts';
import type { Chat } from '../support/chat.ts';
import type { Child } from '../support/child.ts';
import { deadlineOf, textOf } from '../support/reading.ts';
import { hasRedis } from '../support/redis-server.ts';

describe.concurrent.each(STORES)('on the %s store', (store) => {
  test('a move stored but not shown before kill -9 shows by itself after the restart', async ({
    onTestFinished,
    expect,
  }) => {
    const { chat, discord, bot, board, env } = await midGame(onTestFinished, store);
    const onHit = () => bot.signal('SIGKILL');
    discord.fault({ path: /callback/, effect: 'hang', onHit });
    chat.click(chat.ada, board, '3');
    await bot.exited;
    expect(chat.moves(board)).toBe('12');
    await runBotInRealTime(onTestFinished, env);
    await expect.poll(() => chat.moves(board)).toBe('123');
  });

  test('SIGTERM finishes the move in hand, then exits with 0', async ({
    onTestFinished,
    expect,
  }) => {
    const { chat, discord, bot, board } = await midGame(onTestFinished, store);
    const onHit = () => bot.signal('SIGTERM');
    discord.fault({ path: /callback/, effect: { status: 500 }, onHit });
    chat.click(chat.ada, board, '3');
    expect(await bot.exited).toBe(0);
    expect(chat.moves(board)).toBe('123');
  });
});

test.concurrent('a command that kill -9 made fail leaves no game after the restart', async ({
  onTestFinished,
  expect,
}) => {
  const { chat, discord, bot, env } = await midGame(onTestFinished);
  discord.fault({ path: /callback/, effect: 'hang', onHit: () => bot.signal('SIGKILL') });
  discord.command({ user: chat.cleo, channel: chat.channel, name: 'dice' });
  await bot.exited;
  await runBotInRealTime(onTestFinished, env);
  await expect
    .poll(async () => textOf(await chat.run(chat.cleo, 'games')), { interval: 500 })
    .toContain('no live games');
  expect(discord.messages(chat.channel.id, chat.ben.id)).toHaveLength(1);
});

describe.concurrent('a deadline that passes in an outage gives a fresh clock', () => {
  const SHORT = { TURN_SECONDS: '6' };

  /** `outage` returns what mends it. */
  async function survives(
    { expect }: TestContext,
    { chat, board }: { chat: Chat; board: ChatMessage },
    outage: () => Promise<() => unknown>,
  ) {
    const deadline = deadlineOf(board);
    await sleep(deadline - 1000 - Date.now());
    const mend = await outage();
    await sleep(deadline + 1100 - Date.now());
    await mend();
    await expect.poll(() => deadlineOf(chat.latest(board))).toBeGreaterThan(deadline);
    expect(chat.read(board)).toContain(`<@${chat.ada.id}>, your turn`);
    // The fresh clock is a real one.
    await expect.poll(() => chat.read(board), { timeout: 40_000 }).toContain('ran out of time');
  }

  const freeze = (child: Child) => async () => {
    child.signal('SIGSTOP');
    return () => child.signal('SIGCONT');
  };

  test('the bot is dead', async (t) => {
    const scene = await midGame(t.onTestFinished, 'embedded', SHORT);
    await survives(t, scene, async () => {
      await scene.bot.kill();
      return () => runBotInRealTime(t.onTestFinished, scene.env);
    });
  });

  test('the bot is paused', async (t) => {
    const scene = await midGame(t.onTestFinished, 'embedded', SHORT);
    await survives(t, scene, freeze(scene.bot));
  });

  test('the shard is disconnected', async (t) => {
    const scene = await midGameHere(t.onTestFinished, 'embedded', SHORT);
    const { gateway } = scene.discord;
    await survives(t, scene, async () => {
      gateway.refuse(true);
      gateway.drop();
      return () => gateway.refuse(false);
    });
  });

  test.skipIf(!hasRedis)('Redis is frozen', async (t) => {
    const scene = await midGameHere(t.onTestFinished, 'redis', SHORT);
    await survives(t, scene, freeze(scene.redis.child));
  });

  test.skipIf(!hasRedis)('Redis is down', async (t) => {
    const scene = await midGameHere(t.onTestFinished, 'redis', SHORT);
    await survives(t, scene, async () => {
      await scene.redis.child.kill();
      return () => scene.redis.restart();
    });
  });
});

test.concurrent('a bank pays for none of a stall', async (t) => {
  const { chat, env } = await setStage(t.onTestFinished);
  const bot = await spawnBot(t.onTestFinished, env);
  const board = await chat.drop(
    await chat.startMatch(chat.ada, chat.ben, chat.channel, { pace: 'blitz' }),
    '12',
  );
  bot.signal('SIGSTOP');
  chat.click(chat.ada, board, '3');
  await sleep(6000);
  bot.signal('SIGCONT');
  await t.expect.poll(() => chat.moves(board)).toBe('123');
  // Two moves have added four seconds, and the machine's own slowness may have cost two.
  t.expect(chat.read(board)).toMatch(/ 3:0[234] ·.* 3:0/);
});
