import { expect, onTestFinished, test } from 'vitest';
import { runBotInRealTime, setStage } from '../support/bots.ts';
import { textOf } from '../support/reading.ts';
import { channelOnShard } from '../support/shards.ts';

test('one process runs as many shards as Discord recommends', async () => {
  const { chat, env } = await setStage(onTestFinished, 'embedded', { shards: 2 });
  await runBotInRealTime(onTestFinished, env);
  expect(chat.discord.connectedShards().toSorted((a, b) => a - b)).toEqual([0, 1]);
  for (const shard of [0, 1]) {
    expect(textOf(await chat.run(chat.ada, 'dice', {}, channelOnShard(chat, shard)))).toContain(
      'Round 1',
    );
  }
});
