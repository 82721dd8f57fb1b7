import { expect, onTestFinished, test } from 'vitest';
import { setStage, spawnBot } from '../support/bots.ts';
import { deadlineOf, textOf } from '../support/reading.ts';
import { hasRedis } from '../support/redis-server.ts';
import { channelOnShard } from '../support/shards.ts';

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
