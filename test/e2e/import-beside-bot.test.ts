import { expect, onTestFinished, test } from 'vitest';
import { openStore } from '../../src/config/open-store.ts';
import { parseSettings } from '../../src/config/settings.ts';
import { Presence } from '../../src/scheduler/presence.ts';
import { STORES, setStage, silent } from '../support/bots.ts';
import { importText } from '../support/stored.ts';

// test/scheduler/sweeper.test.ts shows that a resting bot then looks for wakes.
test.for(STORES)('an import shows itself to a bot that rests on the %s store', async (name) => {
  const { env } = await setStage(onTestFinished, name);
  const store = await openStore(parseSettings(env), 'bot', silent);
  onTestFinished(() => store.close());
  const bot = new Presence(store);
  await bot.sign();
  expect(await bot.findsOthers(0)).toBe(false);
  await importText(onTestFinished, env, '{"fours":"export","version":1}\n{"end":0}\n');
  expect(await bot.findsOthers(0)).toBe(true);
});
