import { vi } from 'vitest';
import type { ChatState } from '../../src/discord/boards/chat-state.ts';
import type { Due } from '../../src/store/store.ts';
import { runBot, type Scene, setStage } from './bots.ts';
import type { Defer } from './scratch.ts';

export const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;
export const TOKEN_LIFE = 15 * MINUTE;
/** The default for a live game. */
export const TURN = 5 * MINUTE;

/** Until a paint, a reminder or an announcement is confirmed, its next try is due within this time. */
const RETRY_MS = 25_000;

/** A chat with a bot whose time a test winds forward, so that no test races a short clock. */
export async function chatWithTime(defer: Defer, { store, rolls, env: more }: Scene = {}) {
  const stage = await setStage(defer, store);
  const [chat, env] = [stage.chat, { ...stage.env, ...more }];
  const { discord } = chat;
  const bot = await runBot(defer, env, rolls);
  await bot.published;

  /** Waits until the bot has nothing in hand. It skips the pause before a board's last check. */
  const settle = () =>
    vi.waitUntil(
      async () => {
        const now = Date.now() + discord.skippedMs;
        const due = await bot.store.due(now + RETRY_MS, 100);
        const pauses = await Promise.all(due.map(isRecheck));
        if (due[0] && due[0].at > now && pauses.every(Boolean)) discord.skip(due[0].at - now);
        return due.length === 0;
      },
      // A crowd's boards go out a second apart, by the real clock.
      { timeout: 150_000, interval: 20 },
    );

  async function isRecheck({ bucket, key, at }: Due) {
    const [text = '{}'] = await bot.store.read(bucket, [key]);
    const { chat: shown }: { chat?: ChatState } = JSON.parse(text);
    return shown?.repaintAt === undefined && shown?.recheckAt === at;
  }

  /** Lets time pass, and the bot do all that falls due. */
  async function pass(ms: number) {
    await settle();
    discord.skip(ms);
    await settle();
  }

  return { chat, env, discord, store: bot.store, stop: bot.stop, settle, pass };
}

/** A game between Ada and Ben with two moves made, and nothing left for the bot to do. */
export async function midGameWithTime(defer: Defer) {
  const scene = await chatWithTime(defer);
  const board = await scene.chat.drop(await scene.chat.startMatch(), '12');
  await scene.settle();
  return { ...scene, board };
}
