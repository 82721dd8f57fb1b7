import { expect, onTestFinished, test } from 'vitest';
import { Lookahead } from '../../src/games/connect4/engine/lookahead.ts';
import type { ChatMessage } from '../../src/playground/discord/model.ts';
import { chatWithBot } from '../support/bots.ts';
import type { Chat } from '../support/chat.ts';
import { buttonId, movesOf, rowsOf, textOf } from '../support/reading.ts';

async function replied(chat: Chat, board: ChatMessage) {
  await expect.poll(() => chat.read(board)).not.toMatch(/thinking…/i);
  return chat.latest(board);
}

const play = async (chat: Chat, board: ChatMessage, label: string) =>
  replied(chat, await chat.press(chat.ada, board, label));

test('a game with the computer starts at once, is tallied apart, and rematches in one tap', async () => {
  const chat = await chatWithBot(onTestFinished);
  let board = await chat.run(chat.ada, 'connect4', { computer: 'perfect', first: 'them' });
  board = await replied(chat, board);
  expect(movesOf(board)).toBe('4');
  while (textOf(board).includes('your turn')) {
    board = await play(chat, board, `${new Lookahead(movesOf(board) ?? '').openColumns().at(-1)}`);
  }
  expect(textOf(board)).toContain('Computer (perfect) wins with four in a row');
  const tally = await chat.tally();
  expect(tally.split('\n').slice(1)).toEqual([
    '### Connect Four against the computer',
    '`#1` **Ada**: 0 wins, 1 loss, 0 ties',
  ]);

  const again = await chat.press(chat.ada, board, 'Rematch');
  expect(textOf(again)).toMatch(/Series: Ada 0–1 Computer \(perfect\).*your turn/s);
});

test('naming the bot means medium, and so does "Play the computer"', async () => {
  const chat = await chatWithBot(onTestFinished);
  const { ada, ben } = chat;
  expect(textOf(await chat.run(ada, 'connect4', { opponent: chat.discord.bot.id }))).toContain(
    'Computer (medium)',
  );
  const open = await chat.run(ada, 'connect4');
  expect((await chat.press(ben, open, 'Play the computer')).visibleTo).toBe(ben.id);
  const board = await chat.press(ada, open, 'Play the computer');
  expect([board.id, textOf(board)]).toEqual([
    open.id,
    expect.stringContaining('Computer (medium)'),
  ]);
  const both = await chat.run(ada, 'connect4', { opponent: ben.id, computer: 'easy' });
  expect(both.visibleTo).toBe(ada.id);
});

test('Hint and Undo mark the game as assisted, and an undone view makes no move', async () => {
  const chat = await chatWithBot(onTestFinished);
  const { ada } = chat;
  const empty = await chat.run(ada, 'connect4', { computer: 'easy' });
  expect(textOf(empty)).not.toContain('Assisted');
  const hinted = await play(chat, empty, 'Hint');
  expect(textOf(hinted)).toMatch(/Assisted: .*Hint: column \*\*4\*\* wins in 21/s);

  const board = await play(chat, hinted, '4');
  expect([movesOf(board)?.length, textOf(board).includes('Hint:')]).toEqual([2, false]);
  expect((await chat.press(chat.cleo, board, 'Undo')).visibleTo).toBe(chat.cleo.id);
  expect(movesOf(await chat.press(ada, board, 'Undo'))).toBe('');
  expect(movesOf(await chat.press(ada, empty, '1'))).toBe('');

  const again = await play(chat, chat.latest(board), '4');
  await chat.press(ada, await chat.press(ada, again, 'Resign'), 'Resign');
  expect(await chat.tally()).toContain('**Ada**: 0 wins, 0 losses, 0 ties, 1 assisted');
});

test('nothing analyses a live game between people', async () => {
  const chat = await chatWithBot(onTestFinished);
  const board = await chat.drop(await chat.startMatch(), '44');
  expect(rowsOf(board)[2]).toEqual(['Describe', 'Resign', 'Move down']);
  const [, id] = buttonId(board, '1').split(':');
  for (const customId of [
    `connect4:${id}:hint:2`,
    `connect4:${id}:undo:2`,
    `/connect4:review:${id}:44`,
  ]) {
    const answer = await chat.answerTo(chat.clickId(chat.ada, board, customId));
    expect([answer.visibleTo, textOf(answer)]).toEqual([
      chat.ada.id,
      expect.stringMatching(/only/i),
    ]);
  }
  expect(chat.latest(board)).toBe(board);
});
