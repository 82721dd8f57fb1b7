import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { bucketOf } from '../../src/store/store.ts';
import { midGame, midGameHere } from '../support/bots.ts';
import { buttonId, buttonsOf, deadlineOf, movesOf, textOf } from '../support/reading.ts';
import { chatWithTime, MINUTE, midGameWithTime, TURN } from '../support/time.ts';

describe.concurrent('one move and the right board when Discord', () => {
  test.for([
    ['answers 500', { status: 500 }],
    ['answers 429', { status: 429, retryAfter: 0.3 }],
    ['is blocked by Cloudflare', { status: 403, code: 40333 }],
    ['drops the connection', 'drop'],
    ['loses its reply', 'lose-reply'],
    ['hangs', 'hang'],
  ] as const)('%s', async ([, effect], { onTestFinished, expect }) => {
    const { chat, discord, board } = await midGameHere(onTestFinished);
    discord.fault({ path: /callback/, effect });
    expect(movesOf(await chat.press(chat.ada, board, '3'))).toBe('123');
    expect(movesOf(await chat.drop(board, '4'))).toBe('1234');
  });

  test('delivers a click twice', async ({ onTestFinished, expect }) => {
    const { chat, discord, board } = await midGameHere(onTestFinished);
    const click = { user: chat.ada, message: board, customId: buttonId(board, '3') };
    const sent = discord.click(click, { times: 2 });
    await chat.answerTo(sent, board);
    expect(movesOf(await chat.drop(board, '4'))).toBe('1234');
    expect(discord.requests.filter(({ path }) => path.includes(sent.id))).toHaveLength(1);
  });

  test.for([500, 429])('answers %i for a long time', async (status, { onTestFinished, expect }) => {
    const { chat, discord, board } = await midGameHere(onTestFinished);
    const mend = discord.fault({ times: Infinity, effect: { status, retryAfter: 2 } });
    const before = discord.requestCount;
    chat.click(chat.ada, board, '3');
    await sleep(7000);
    expect(discord.requestCount - before).toBeLessThanOrEqual(7);
    mend();
    await expect.poll(() => chat.moves(board)).toBe('123');
  });
});

describe('the gateway', () => {
  test('resumes after a drop', async () => {
    const { chat, discord, board } = await midGameHere(onTestFinished);
    discord.gateway.drop();
    await expect.poll(() => discord.gateway.resumes).toBe(1);
    expect(movesOf(await chat.drop(board, '3'))).toBe('123');
    expect(discord.gateway.identifies).toBe(1);
  });

  test.each([
    [4004, 'Discord refused DISCORD_TOKEN'],
    [4011, 'Raise or unset SHARD_COUNT'],
  ])('closing with %i ends the process with its cause', async (code, cause) => {
    const { discord, bot } = await midGame(onTestFinished);
    discord.gateway.drop(code);
    expect(await bot.exited).toBe(1);
    expect(bot.output).toContain(cause);
  });
});

test('a timeout shows once when every token has expired', async () => {
  const { chat, discord, board, pass } = await midGameWithTime(onTestFinished);
  discord.expireTokens();
  await pass(TURN);
  expect(chat.read(board)).toContain('ran out of time');
  await pass(MINUTE);
  const edits = discord.requests.filter(
    ({ method, status }) => method === 'PATCH' && status === 200,
  );
  // One edit finds the board still there, and one shows the result.
  const byId = `/channels/${board.channelId}/messages/${board.id}`;
  expect(edits.map(({ path }) => path)).toEqual([byId, byId]);
});

describe.concurrent('the game ends rightly, and nothing is left to retry, when', () => {
  test.for([
    ['its message is deleted', undefined],
    ['its channel is deleted', { deleted: true }],
    ['its thread is archived', { archived: true }],
    ['the bot loses access', { hiddenFromBot: true }],
  ] as const)('%s', async ([, change], { onTestFinished, expect }) => {
    const { chat, discord, store, settle, pass } = await midGameWithTime(onTestFinished);
    const thread = discord.channels.find(({ parentId }) => parentId);
    const board = await chat.drop(
      await chat.startMatch(chat.ben, chat.ada, thread),
      '12',
      chat.ben,
      chat.ada,
    );
    await settle();
    discord.expireTokens();
    if (change) discord.changeChannel(board.channelId, change);
    else discord.deleteMessage(board.id);
    const isAborted = change !== undefined && 'deleted' in change;
    // A deleted board comes back with a fresh clock.
    for (let turns = 0; turns < 2; turns++) await pass(TURN);
    expect(textOf(await chat.run(chat.ada, 'games'))).toContain('no live games');
    expect(await chat.tally()).toContain(`**Ada**: ${isAborted ? '0 wins' : '1 win'}, 1 loss`);

    await settle();
    expect(await store.due(Date.now() + discord.skippedMs + 60 * MINUTE, 10)).toEqual([]);
    const key = `game:${buttonId(board, '1').split(':')[1]}`;
    const [stored] = await store.read(bucketOf(chat.channel.guildId ?? ''), [key]);
    expect(JSON.parse(stored ?? '').state).toMatchObject({ moves: '12', forfeit: { by: 'red' } });
  });
});

test('a board that could not be reached shows the truth at the next click, by anyone', async () => {
  const { chat, discord, board, pass } = await midGameWithTime(onTestFinished);
  discord.expireTokens();
  discord.changeChannel(board.channelId, { hiddenFromBot: true });
  await pass(TURN);
  expect(await chat.tally()).toContain('1 win');
  await expect
    .poll(async () => textOf(await chat.press(chat.cleo, board, '3')))
    .toContain('ran out of time');
});

test('a sprite deleted in the portal gives way to Unicode', async () => {
  const { chat, discord } = await midGameHere(onTestFinished);
  for (const { id } of discord.emojis.filter(({ name }) => name.startsWith('die'))) {
    const url = `${discord.apiUrl}/v10/applications/${discord.bot.id}/emojis/${id}`;
    await fetch(url, { method: 'DELETE', headers: { authorization: `Bot ${discord.token}` } });
  }
  const game = await chat.run(chat.ada, 'dice');
  expect(buttonsOf(game)[1]?.emoji).toEqual({ name: expect.stringMatching(/^\d\ufe0f/) });
});

test('a challenge that had to be deferred still pings', async () => {
  const { chat, discord } = await midGameHere(onTestFinished);
  discord.fault({ path: /callback/, effect: { status: 400, code: 50035 } });
  await chat.run(chat.ada, 'connect4', { opponent: chat.cleo.id });
  const pings = () =>
    discord.messages(chat.channel.id, chat.cleo.id).flatMap(({ pinged }) => pinged);
  await expect.poll(pings).toContain(chat.cleo.id);
});

test('a move that showed late starts its clock when it shows', async () => {
  const { chat, discord, board } = await midGameWithTime(onTestFinished);
  const mend = discord.fault({ times: Infinity, effect: { status: 500 } });
  await chat.click(chat.ada, board, '3').answered;
  mend();
  discord.skip(2000);
  await expect.poll(() => chat.moves(board)).toBe('123');
  expect(deadlineOf(chat.latest(board)) - deadlineOf(board)).toBeGreaterThanOrEqual(4000);
});

test('a placeholder that is deleted just as it becomes the board is posted again', async () => {
  const { chat, discord, settle } = await chatWithTime(onTestFinished);
  discord.fault({ path: /callback/, effect: 'lose-reply' });
  const game = await chat.run(chat.cleo, 'dice');
  await expect.poll(() => discord.requests.some(({ method }) => method === 'PATCH')).toBe(true);
  discord.deleteMessage(game.id);
  const texts = () => discord.messages(chat.channel.id, chat.cleo.id).map(textOf);
  await settle();
  expect(texts()).toContainEqual(expect.stringContaining('Dice · Cleo'));
});

test('one 401 does not stop later edits', async () => {
  const { chat, discord, board } = await midGameWithTime(onTestFinished);
  discord.expireTokens();
  const onHit = vi.fn();
  discord.fault({ method: 'POST', path: /^.channels/, effect: { status: 401 }, onHit });
  // The reminder meets the 401.
  discord.skip(TURN * 0.6);
  await expect.poll(() => onHit).toHaveBeenCalled();
  discord.skip(TURN * 0.4);
  await expect.poll(() => chat.read(board)).toContain('ran out of time');
});

test('a token reset while the bot was offline ends the process with its cause', async () => {
  const { discord, bot } = await midGame(onTestFinished);
  discord.fault({ path: /gateway/, times: Infinity, effect: { status: 401 } });
  discord.gateway.drop(4007);
  expect([await bot.exited, bot.output]).toEqual([
    1,
    expect.stringContaining('refused DISCORD_TOKEN'),
  ]);
});
