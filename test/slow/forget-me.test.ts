import { describe, expect, onTestFinished, test } from 'vitest';
import { runBotInRealTime, STORES, setStage, spawnBot } from '../support/bots.ts';
import { textOf } from '../support/reading.ts';
import { hasRedis } from '../support/redis-server.ts';
import { startRelay } from '../support/relay.ts';
import { backupOf, withStore } from '../support/stored.ts';

describe.each(STORES)('/forget-me on the %s store', (store) => {
  test('ends your games and removes you everywhere, though the bot is killed meanwhile', async () => {
    const { chat, env, redis } = await setStage(onTestFinished, store);
    const { ben, cleo, discord } = chat;
    const zed = discord.addPerson('Zedekiah');
    const bot = await spawnBot(onTestFinished, env);
    for (let server = 0; server < 12; server++) {
      const channel = discord.addChannel({ name: 'far', guildId: discord.newId() });
      await chat.press(zed, await chat.run(zed, 'dice', {}, channel), 'Keep all');
    }
    const finished = await chat.drop(await chat.startMatch(zed, ben), '1212121', zed, ben);
    const live = await chat.drop(await chat.startMatch(ben, zed), '12', ben, zed);
    await chat.press(zed, await chat.run(cleo, 'connect4', { opponent: zed.id }), 'Decline');
    await chat.run(ben, 'connect4', { opponent: zed.id });
    const stored = async () =>
      (await withStore(env, backupOf)) +
      (redis ? JSON.stringify(await redis.call('KEYS', '*')) : '');
    const trace = new RegExp(`${zed.id}|Zedekiah`);

    await chat.press(zed, await chat.run(zed, 'forget-me'), 'Cancel');
    expect(await stored()).toMatch(trace);
    await chat.press(zed, await chat.run(zed, 'forget-me'), 'Delete');
    await bot.kill();
    await runBotInRealTime(onTestFinished, env);
    await expect.poll(stored, { interval: 200, timeout: 40_000 }).not.toMatch(trace);

    await expect.poll(() => chat.read(live)).toContain(`<@${ben.id}> wins: the other player left`);
    await expect.poll(() => chat.read(finished)).toContain('A former player wins');
    expect(textOf(await chat.run(ben, 'stats'))).toContain('1 win, 1 loss, 0 ties');
    expect(await chat.tally()).not.toMatch(/Zed|former/);
    expect(textOf(await chat.press(ben, chat.latest(finished), 'Rematch'))).toContain('has left');
  }, 120_000);
});

test.skipIf(!hasRedis)('/forget-me finishes with two processes and a distant Redis', async () => {
  const { chat, env, redis } = await setStage(onTestFinished, 'redis');
  const { url } = await startRelay(onTestFinished, redis.port, 100);
  await Promise.all([1, 2].map(() => runBotInRealTime(onTestFinished, { ...env, REDIS_URL: url })));
  const game = await chat.run(chat.ada, 'dice');
  await expect.poll(() => chat.read(game)).toContain('Ada');
  await chat.press(chat.ada, await chat.run(chat.ada, 'forget-me'), 'Delete');
  await expect.poll(() => chat.read(game), { timeout: 30_000 }).not.toContain('Ada');
  await expect.poll(() => redis.call('KEYS', `*${chat.ada.id}*`), { timeout: 30_000 }).toEqual([]);
});
