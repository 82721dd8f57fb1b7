import { expect, onTestFinished, test } from 'vitest';
import { bucketOf } from '../../src/store/store.ts';
import { midGameHere } from '../support/bots.ts';
import { buttonId, textOf } from '../support/reading.ts';
import { hasRedis } from '../support/redis-server.ts';

test.skipIf(!hasRedis).each([
  ['corrupt', '{"format":1,"kind":"conn'],
  ['of a newer format', '{"format":99}'],
])('a game that is %s is logged and kept, and the others go on', async (why, text) => {
  const { chat, redis, bot, board } = await midGameHere(onTestFinished, 'redis');
  const other = await chat.startMatch();
  const prefix = `fours:{${bucketOf(chat.channel.guildId ?? '')}}:`;
  const key = `game:${buttonId(board, '1').split(':')[1]}`;
  await expect.poll(() => redis.call('GET', prefix + key)).not.toContain('repaintAt');
  await redis.call('SET', prefix + key, text);
  await redis.call('ZADD', `${prefix}#due`, 0, key);

  await bot.logged.printed(new RegExp(`${key} is ${why}`));
  const answer = await chat.press(chat.ada, board, '3');
  expect([answer.visibleTo, textOf(answer)]).toEqual([
    chat.ada.id,
    expect.stringContaining("can't read"),
  ]);
  expect(textOf(await chat.run(chat.ada, 'games'))).toMatch(
    /against Ben.*can't read 1 other game/s,
  );
  expect(textOf(await chat.drop(other, '1212121'))).toContain('wins');
  expect(await redis.call('GET', prefix + key)).toBe(text);
  await expect
    .poll(async () => Number(await redis.call('ZSCORE', `${prefix}#due`, key)))
    .toBeGreaterThan(0);
});

test.skipIf(!hasRedis)(
  "a player's corrupt record is logged and kept, and holds up nobody's game",
  async () => {
    const { chat, redis, bot, board } = await midGameHere(onTestFinished, 'redis');
    const { guildId = '' } = chat.channel;
    const key = `fours:{${bucketOf(guildId)}}:record:${guildId}:${chat.ben.id}`;
    await redis.call('SET', key, 'oops');
    expect(textOf(await chat.drop(board, '12121'))).toContain('wins');
    await bot.logged.printed(/record:.* is corrupt/);
    expect(await redis.call('GET', key)).toBe('oops');
    expect(textOf(await chat.run(chat.ada, 'stats'))).toContain('1 win');
    expect(textOf(await chat.run(chat.ben, 'stats'))).toContain("can't read");
  },
);
