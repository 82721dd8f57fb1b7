import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { commands } from '../../src/app/games.ts';
import { runBot, setStage, spawnBot } from '../support/bots.ts';
import { type Env, fours } from '../support/fours.ts';
import { buttonsOf, textOf } from '../support/reading.ts';
import { hasRedis } from '../support/redis-server.ts';
import { tempFolder } from '../support/scratch.ts';

async function startAndStop(env: Env) {
  const bot = await runBot(onTestFinished, env);
  await bot.published;
  await bot.stop();
}

describe('commands and sprites', () => {
  test('are written once, and not again when nothing changed', async () => {
    const { chat, env } = await setStage(onTestFinished, 'embedded', {});
    const writes = () => chat.discord.requests.filter(({ method }) => method !== 'GET').length;
    await startAndStop(env);
    expect(chat.discord.emojis).toHaveLength(readdirSync('assets/sprites').length);
    expect(writes()).toBe(1 + chat.discord.emojis.length);
    await startAndStop(env);
    expect(writes()).toBe(1 + chat.discord.emojis.length);
  });

  test('never show twice when DISCORD_GUILD_ID is set or unset', async () => {
    const { chat, env } = await setStage(onTestFinished);
    const { guildId } = chat.channel;
    const counts = () => [undefined, guildId].map((id) => chat.discord.registered(id).length);
    await startAndStop(env);
    expect(counts()).toEqual([commands.length, 0]);
    await startAndStop({ ...env, DISCORD_GUILD_ID: guildId });
    expect(counts()).toEqual([0, commands.length]);
    await startAndStop(env);
    expect(counts()).toEqual([commands.length, 0]);
  });

  test('give way to Unicode while the upload fails', async () => {
    const { chat, env } = await setStage(onTestFinished, 'embedded', {});
    const mend = chat.discord.fault({ path: /emojis/, times: Infinity, effect: { status: 500 } });
    const bot = await runBot(onTestFinished, env, [1, 2, 3, 4]);
    await expect.poll(() => chat.discord.commands().length).toBe(commands.length);
    const board = await chat.drop(await chat.startMatch(), '12');
    expect(textOf(board)).toContain('🔴🔲🟦🟦🟦🟦🟦');
    expect(buttonsOf(await chat.run(chat.ada, 'dice'))[2]?.emoji).toEqual({ name: '2️⃣' });
    mend();
    await bot.published;
    expect(textOf(await chat.drop(board, '3'))).toContain('<:red_last_');
  });
});

describe('the command', () => {
  test('prints an invite link that asks for five permissions', async () => {
    const { chat, env } = await setStage(onTestFinished);
    const [link] = await (await spawnBot(onTestFinished, env)).printed(/https:\S+authorize\S+/);
    expect(Object.fromEntries(new URL(link).searchParams)).toMatchObject({
      client_id: chat.discord.bot.id,
      scope: 'bot applications.commands',
      permissions: String(2 ** 10 + 2 ** 11 + 2 ** 15 + 2 ** 35 + 2 ** 38),
    });
  });

  test('serves the playground without a token, in a folder of its own', async () => {
    const DATA_DIR = tempFolder(onTestFinished);
    const playground = fours(onTestFinished, [], { DATA_DIR, PLAYGROUND_PORT: '0' });
    const [url, port] = await playground.printed(/http:\/\/127\.0\.0\.1:(\d+)/);
    expect(await (await fetch(url)).text()).toContain('Fours');
    expect(readdirSync(DATA_DIR)).toEqual(['playground']);

    const second = fours(onTestFinished, [], { PLAYGROUND_PORT: port });
    expect(await second.exited).toBe(1);
    expect(second.output).toMatch(/in use.*PLAYGROUND_PORT/);
  });

  test('says which commands there are when one is mistyped', async () => {
    const bot = fours(onTestFinished, ['doctr']);
    expect([await bot.exited, bot.output]).toEqual([
      1,
      expect.stringMatching(/no command "doctr".*doctor/),
    ]);
  });

  test('wants a token in production', async () => {
    const bot = fours(onTestFinished, [], { NODE_ENV: 'production' });
    expect(await bot.exited).toBe(1);
    expect(bot.output).toContain('DISCORD_TOKEN is not set');
  });

  test('stops on a wrong setting in .env', async () => {
    const folder = tempFolder(onTestFinished);
    writeFileSync(join(folder, '.env'), 'TURN_SECONDS=soon\n');
    const bot = fours(onTestFinished, [], {}, folder);
    expect(await bot.exited).toBe(1);
    expect(bot.output).toMatch(/^TURN_SECONDS must be a whole number/);
  });

  test('stops on a token that Discord refuses, without printing it', async () => {
    const { env } = await setStage(onTestFinished);
    const bot = fours(onTestFinished, [], { ...env, DISCORD_TOKEN: `${env.DISCORD_TOKEN}x` });
    expect(await bot.exited).toBe(1);
    expect(bot.output).toContain('Discord refused DISCORD_TOKEN');
    expect(bot.output).not.toContain(env.DISCORD_TOKEN);
  });

  test.skipIf(!hasRedis)('keeps trying an unreachable Redis, and never falls back', async () => {
    const { chat, env, redis } = await setStage(onTestFinished, 'redis');
    await redis.child.kill();
    const bot = await spawnBot(onTestFinished, env);
    expect(bot.output).toContain('Cannot reach Redis');
    expect(textOf(await chat.run(chat.ada, 'dice'))).toContain("can't reach my storage");
    await redis.restart();
    await bot.printed(/Connected to Redis/);
    expect(textOf(await chat.run(chat.ada, 'dice'))).toContain('Round 1');
    expect(existsSync(join(env.DATA_DIR ?? '', 'bot'))).toBe(false);
  });
});
