import { expect, onTestFinished, test } from 'vitest';
import { setStage, spawnBot } from '../support/bots.ts';
import type { Chat } from '../support/chat.ts';
import { deadlineOf, textOf } from '../support/reading.ts';
import { hasRedis } from '../support/redis-server.ts';

function channelOnShard(chat: Chat, shard: number) {
  const guildId = `${(BigInt(2 ** 36 + shard) << 22n).toString()}`;
  return chat.discord.addChannel({ name: `shard-${shard}`, guildId });
}

test('one process runs as many shards as Discord recommends', async () => {
  const { chat, env } = await setStage(onTestFinished, 'embedded', { shards: 2 });
  await spawnBot(onTestFinished, env);
  expect(chat.discord.connectedShards().toSorted((a, b) => a - b)).toEqual([0, 1]);
  for (const shard of [0, 1]) {
    expect(textOf(await chat.run(chat.ada, 'dice', {}, channelOnShard(chat, shard)))).toContain(
      'Round 1',
    );
  }
});

test.skipIf(!hasRedis)(
  'another process takes over a shard, with its games and deadlines',
  async () => {
    const { chat, env } = await setStage(onTestFinished, 'redis');
    const { ada, ben } = chat;
    const run = (SHARD_IDS: string) =>
      spawnBot(onTestFinished, { ...env, SHARD_COUNT: '2', SHARD_IDS, TURN_SECONDS: '6' });
    await run('0');
    const second = await run('1');
    const [here, there] = [channelOnShard(chat, 0), channelOnShard(chat, 1)];
    const stays = await chat.drop(await chat.startMatch(ada, ben, here), '12');
    const played = await chat.drop(await chat.startMatch(ada, ben, there), '1212');
    const left = await chat.drop(await chat.startMatch(ada, ben, there), '12');
    await second.kill();

    // The first process sweeps both shards, but only its own was up.
    await expect.poll(() => chat.read(stays)).toContain('ran out of time');
    await expect.poll(() => deadlineOf(chat.latest(left))).toBeGreaterThan(deadlineOf(left));

    await run('1');
    expect(textOf(await chat.drop(played, '121'))).toContain('four in a row');
    await expect.poll(() => chat.read(left)).toContain('ran out of time');
    expect(await chat.tally(there)).toContain('**Ada**: 1 win, 1 loss');
  },
);
