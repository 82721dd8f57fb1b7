import { expect, onTestFinished, test } from 'vitest';
import type { ChatMessage } from '../../src/playground/discord/model.ts';
import type { Chat } from '../support/chat.ts';
import { buttonsOf, rowsOf, textOf } from '../support/reading.ts';
import { chatWithTime, MINUTE } from '../support/time.ts';

const everything = (chat: Chat) => chat.discord.messages(chat.channel.id, chat.ada.id);

test('two open challenges that agree become one game, even when they are made at once', async () => {
  const { chat, settle } = await chatWithTime(onTestFinished);
  const { ada, ben, cleo } = chat;
  const blitz = await chat.run(cleo, 'connect4', { pace: 'blitz' });
  const elsewhere = await chat.run(cleo, 'connect4', {}, chat.place('general'));
  const both = await Promise.all([ada, ben].map((user) => chat.run(user, 'connect4')));
  await settle();
  const [board, ...others] = both.filter((message) => chat.read(message).includes('your turn'));
  expect(others).toEqual([]);
  expect(board?.pinged).toEqual(expect.arrayContaining([ada.id, ben.id]));
  expect(chat.publicText()).toContain('was paired with another');
  for (const waiting of [blitz, elsewhere])
    expect(chat.read(waiting)).toContain('Anyone can accept');
  expect(textOf(await chat.run(ada, 'connect4', { clock: '3+2', first: 'me' }))).toContain(
    `<@${ada.id}>, your turn`,
  );
});

test('a challenge about to lapse can be kept for a day, and its host hears of an answer', async () => {
  const { chat, pass, settle } = await chatWithTime(onTestFinished);
  const { ada, ben } = chat;
  const challenge = await chat.run(ada, 'connect4', { pace: 'blitz' });
  await pass(8 * MINUTE);
  expect(rowsOf(chat.latest(challenge))[1]).toEqual([
    'Keep for a day',
    'Play the computer meanwhile',
  ]);
  expect(chat.publicMessages()[1]?.pinged).toEqual([ada.id]);
  expect(textOf(await chat.press(ben, chat.latest(challenge), 'Keep for a day'))).toContain(
    'for the challenger',
  );
  expect(textOf(await chat.press(ada, chat.latest(challenge), 'Keep for a day'))).toContain(
    '24 hours a move',
  );
  await pass(18 * 60 * MINUTE);
  expect(chat.publicMessages()).toHaveLength(1);
  await chat.press(ben, chat.latest(challenge), 'Accept');
  await settle();
  expect(chat.publicMessages().at(-1)).toMatchObject({
    content: expect.stringContaining('has been accepted'),
    pinged: [ada.id],
  });
});

test('two challenges that are kept agree, and one that is left expires', async () => {
  const { chat, pass } = await chatWithTime(onTestFinished);
  const { ada, ben, cleo } = chat;
  const hers = await chat.run(ada, 'connect4');
  const his = await chat.run(ben, 'connect4', { pace: 'blitz' });
  const left = await chat.run(cleo, 'connect4', { rated: false });
  await pass(8 * MINUTE);
  await chat.press(ada, chat.latest(hers), 'Keep for a day');
  expect(textOf(await chat.press(ben, chat.latest(his), 'Keep for a day'))).toContain('your turn');
  await pass(2 * MINUTE);
  expect(chat.read(left)).toContain('expired');
  expect(chat.publicText()).not.toContain('about to expire');
});

test('the computer plays meanwhile, in private, and the challenge stays open', async () => {
  const { chat, pass } = await chatWithTime(onTestFinished);
  const { ada, ben } = chat;
  const challenge = await chat.run(ada, 'connect4');
  await pass(8 * MINUTE);
  const offer = chat.latest(challenge);
  await chat.press(ada, offer, 'Play the computer meanwhile');
  await chat.press(ada, offer, 'Play the computer meanwhile');
  await pass(5 * MINUTE);
  const boards = everything(chat).filter((message) => textOf(message).includes('Computer'));
  expect(boards.map(({ visibleTo }) => visibleTo)).toEqual([ada.id]);
  await chat.press(ada, boards[0] as ChatMessage, '4');
  await expect.poll(() => chat.moves(boards[0] as ChatMessage)).toHaveLength(2);
  expect(textOf(await chat.press(ben, chat.latest(challenge), 'Accept'))).toContain('your turn');
});

test("open challenges ping the server's role once in half an hour", async () => {
  const { chat, discord, pass } = await chatWithTime(onTestFinished);
  const { ada, ben, cleo } = chat;
  const role = discord.roles.named('Challengers');
  discord.roles.give(cleo.id, role.id);
  await chat.run(ada, 'settings', { challenge_role: role.id });
  expect((await chat.run(ada, 'connect4', { opponent: ben.id })).pinged).toEqual([ben.id]);
  const first = await chat.run(ada, 'connect4');
  expect(first.pinged).toEqual([cleo.id]);
  const bell = buttonsOf(first).at(-1)?.label ?? '';
  expect(textOf(await chat.press(ben, first, bell))).toContain(`<@&${role.id}>`);
  const moved = await chat.press(ada, await chat.run(ada, 'games'), 'Move down');
  expect(moved.pinged).not.toContain(cleo.id);
  await chat.run(ben, 'connect4');
  await pass(29 * MINUTE);
  const tooSoon = await chat.run(ben, 'connect4', {}, chat.place('general'));
  expect([tooSoon.pinged, textOf(tooSoon).includes('<@&')]).toEqual([[], false]);
  await pass(MINUTE);
  expect((await chat.run(ada, 'connect4')).pinged).toContain(cleo.id);
});

test('a pairing whose command Discord shows as failed still gets its board', async () => {
  const { chat, discord, pass } = await chatWithTime(onTestFinished);
  const { ada, ben, channel } = chat;
  await chat.run(ada, 'connect4');
  const mend = discord.fault({
    path: /callback/,
    times: Infinity,
    effect: { status: 404, code: 10062 },
  });
  const sent = discord.command({ user: ben, channel, name: 'connect4', options: {} });
  expect((await sent.answered).type).toBe('failed');
  mend();
  await pass(MINUTE);
  const boards = chat.publicMessages().filter((message) => textOf(message).includes('your turn'));
  expect(boards.map(({ pinged }) => pinged.length)).toEqual([2]);
});
