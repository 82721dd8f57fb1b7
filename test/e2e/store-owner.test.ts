import { expect, onTestFinished, test } from 'vitest';
import { hasData } from '../../src/app/backups/import.ts';
import { claimStore } from '../../src/app/store/store-owner.ts';
import { openStore } from '../../src/config/open-store.ts';
import { parseSettings } from '../../src/config/settings.ts';
import { runBot, STORES, setStage, silent, spawnBot } from '../support/bots.ts';
import { type Env, fours } from '../support/fours.ts';
import { hasRedis } from '../support/redis-server.ts';

const OTHER = { id: '1100000000000000009', name: 'Test bot' };

async function claimAsOther(env: Env) {
  const settings = parseSettings(env);
  const store = await openStore(settings, 'bot', silent);
  const refusal = await claimStore(store, OTHER, settings);
  expect(await hasData(store)).toBe(false);
  await store.close();
  return refusal?.message;
}

test.each(STORES)('a second bot is refused the %s store until it is handed over', async (store) => {
  const { chat, env } = await setStage(onTestFinished, store);
  await claimAsOther(env);
  for (const args of [[], ['doctor']]) {
    const run = fours(onTestFinished, args, env);
    expect(await run.exited).toBe(1);
    expect(run.output).toContain(store === 'redis' ? 'database number' : 'own DATA_DIR');
    expect(run.output).toContain(`PREVIOUS_APPLICATION_ID=${OTHER.id}`);
  }
  expect(chat.discord.gateway.identifies).toBe(0);

  await (await runBot(onTestFinished, { ...env, PREVIOUS_APPLICATION_ID: OTHER.id })).stop();
  await (await runBot(onTestFinished, env)).stop();
  expect(await claimAsOther(env)).toContain(`another bot, ${chat.discord.bot.name}`);
});

test.skipIf(!hasRedis)('another database number keeps two bots apart', async () => {
  const { env, redis } = await setStage(onTestFinished, 'redis');
  await runBot(onTestFinished, env);
  expect(await claimAsOther(env)).toContain('another bot');
  expect(await claimAsOther({ REDIS_URL: `${redis.url}/1` })).toBeUndefined();
});

test.skipIf(!hasRedis)('a store that was down at the start is checked once it is up', async () => {
  const { env, redis } = await setStage(onTestFinished, 'redis');
  await claimAsOther(env);
  await redis.child.kill();
  const bot = await spawnBot(onTestFinished, env);
  await redis.restart();
  expect([await bot.exited, bot.output]).toEqual([1, expect.stringContaining('another bot')]);
});

test.skipIf(!hasRedis)('a full store is used unmarked', async () => {
  const { env, redis } = await setStage(onTestFinished, 'redis');
  await redis.call('CONFIG', 'SET', 'maxmemory', 1);
  expect(await claimAsOther(env)).toBeUndefined();
});
