import { expect, onTestFinished, test } from 'vitest';
import { chatWithBot } from '../support/bots.ts';
import { buttonsOf, movesOf, textOf } from '../support/reading.ts';

const SILENT = 1 << 12;

test('Move down posts the board again, quietly, and retires the old message', async () => {
  const chat = await chatWithBot(onTestFinished);
  const { ada, ben, cleo, discord } = chat;
  const old = await chat.drop(await chat.startMatch(), '12');
  expect((await chat.press(cleo, old, 'Move down')).visibleTo).toBe(cleo.id);

  const [board] = await Promise.all([
    chat.press(ben, old, 'Move down'),
    chat.press(ben, old, 'Move down'),
  ]);
  expect(discord.messages(chat.channel.id, ada.id).map(({ id }) => id)).toEqual([old.id, board.id]);
  expect([movesOf(board), board.flags & SILENT]).toEqual(['12', SILENT]);
  expect(chat.read(old)).toContain(board.id);
  expect(buttonsOf(chat.latest(old))).toEqual([]);
  expect(textOf(await chat.drop(board, '12121'))).toContain('wins');
});

test('/games lists your live games in this server, and brings back a deleted one', async () => {
  const chat = await chatWithBot(onTestFinished);
  const { ada, ben, discord } = chat;
  expect(textOf(await chat.run(ada, 'games'))).toContain('no live games');
  await chat.drop(await chat.startMatch(), '1212121');
  await chat.run(ada, 'dice', {}, discord.addChannel({ name: 'far', guildId: discord.newId() }));
  const board = await chat.drop(await chat.startMatch(), '44');
  const dice = await chat.run(ada, 'dice', {}, discord.channels[1]);
  await chat.press(ada, dice, 'Die 1');
  discord.deleteMessage(board.id);

  const list = await chat.run(ada, 'games');
  expect(list.visibleTo).toBe(ada.id);
  expect([...textOf(list).matchAll(/\/(\d+)>\)/g)].map(([, id]) => id)).toEqual([
    board.id,
    dice.id,
  ]);
  expect(textOf(list)).toContain('against Ben, **your turn**');
  expect(textOf(await chat.run(ben, 'games'))).toContain('against Ada, their turn');

  const again = await chat.press(ada, list, 'Move down');
  expect(again.visibleTo).toBeUndefined();
  expect(movesOf(await chat.drop(again, '5'))).toBe('445');
});
