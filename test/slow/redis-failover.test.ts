import { describe, expect, onTestFinished, test } from 'vitest';
import type { ChatMessage } from '../../src/playground/discord/model.ts';
import { bucketOf } from '../../src/store/store.ts';
import { setStage, spawnBot } from '../support/bots.ts';
import type { Chat } from '../support/chat.ts';
import { movesOf } from '../support/reading.ts';
import { hasRedis } from '../support/redis-server.ts';
import {
  hasOpenssl,
  makeCertificates,
  startReplicatedCluster,
  startSentinel,
} from '../support/redis-topologies.ts';

const PATIENTLY = { timeout: 60_000, interval: 500 };

/** Clicks the same view until the move shows, as a player would while the store is away. */
async function insist(chat: Chat, board: ChatMessage, column: string) {
  const view = chat.latest(board);
  const before = movesOf(view) ?? '';
  const player = before.length % 2 === 0 ? chat.ada : chat.ben;
  const click = async () => {
    await chat.click(player, view, column).answered;
    return movesOf(chat.latest(board));
  };
  await expect.poll(click, PATIENTLY).toBe(before + column);
}

describe.skipIf(!hasRedis)('a real process', () => {
  test.each([
    ['Sentinel', startSentinel],
    ['Cluster', startReplicatedCluster],
  ])('plays on when %s loses its primary in mid-game', { timeout: 150_000 }, async (_, start) => {
    const { chat, env } = await setStage(onTestFinished);
    const tls = hasOpenssl() ? makeCertificates(onTestFinished) : undefined;
    const bucket = bucketOf(chat.channel.guildId ?? chat.channel.id);
    const redis = await start(onTestFinished, { password: 'hunter2', tls }, bucket);
    const bot = await spawnBot(onTestFinished, { ...env, REDIS_URL: redis.url });
    await bot.printed(/Connected to Redis/);
    const board = await chat.startMatch();
    for (const column of '1212') await insist(chat, board, column);

    await redis.primary.child.kill();
    for (const column of '121') await insist(chat, board, column);

    expect(chat.read(board)).toContain(`<@${chat.ada.id}> wins`);
    await expect.poll(() => chat.tally(), PATIENTLY).toContain('**Ada**: 1 win, 0 losses');
    expect(await redis.replica.call('KEYS', '*:game:*')).toHaveLength(1);
    expect(bot.output).not.toContain('hunter2');
    bot.signal('SIGTERM');
    expect(await bot.exited).toBe(0);
  });
});
