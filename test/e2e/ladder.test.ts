import { expect, onTestFinished, test } from 'vitest';
import { computerTally } from '../../src/games/connect4/tally.ts';
import type { ChatMessage } from '../../src/playground/discord/model.ts';
import { translatorFor } from '../../src/ui/translator.ts';
import { runBot } from '../support/bots.ts';
import { beatComputer } from '../support/ladder.ts';
import { rowsOf, textOf } from '../support/reading.ts';
import { chatWithTime, TOKEN_LIFE } from '../support/time.ts';

test('beating a level says so, leads to the next, and shows in the stats', async () => {
  const { chat } = await chatWithTime(onTestFinished);
  const { ada, ben } = chat;
  const won = await beatComputer(chat, await chat.run(ada, 'connect4', { computer: 'easy' }));
  expect(textOf(won)).toContain('Level beaten: easy!');
  expect(textOf(await chat.run(ada, 'stats'))).toMatch(
    /unassisted: easy\n- As red: easy\n- As black: none yet/,
  );
  expect(textOf(await chat.press(ben, won, 'Next level'))).toContain("You're watching");
  expect(textOf(await chat.press(ada, won, 'Next level'))).toMatch(
    new RegExp(`medium.*<@${ada.id}>, your turn`, 's'),
  );
});

test.each([
  [{ 'hard wins': 1 }, 'hard'],
  [{ 'hard wins': 1, 'easy wins': 1, 'easy wins as red': 1 }, 'hard'],
  [{ 'hard wins': 2, 'hard wins as red': 1 }, 'hard|- As red: hard'],
])('a win that was stored without its colour is denied to neither: %o', (counts, said) => {
  const ui = { ...translatorFor(), draw: () => '' };
  expect(computerTally.details?.(counts, ui).join('|').split('unassisted: ')[1]).toBe(said);
});

test('a private game stays private through a restart, an expired token and a rematch', async () => {
  const { chat, discord, env, stop, settle } = await chatWithTime(onTestFinished);
  const { ada } = chat;
  const board = await chat.run(ada, 'connect4', { computer: 'easy', private: true });
  await settle();
  await chat.press(ada, board, '4');
  await stop();
  discord.skip(2 * TOKEN_LIFE);
  const { published } = await runBot(onTestFinished, env);
  await published;
  // Only a click can reach a private message now, and it shows the computer's reply.
  await chat.press(ada, chat.latest(board), 'Describe');
  await expect.poll(() => chat.moves(board)).toHaveLength(2);

  const moved = await chat.press(ada, await chat.run(ada, 'games'), 'Move down');
  await chat.press(ada, moved, '4');
  await expect.poll(() => chat.moves(moved)).toHaveLength(4);
  await chat.resign(ada, chat.latest(moved));
  await expect.poll(() => rowsOf(chat.latest(moved)).flat()).toContain('Rematch');
  const again = await chat.press(ada, chat.latest(moved), 'Rematch');
  await expect.poll(() => chat.moves(again)).toHaveLength(1);
  expect(chat.publicMessages()).toEqual([]);
});

test("a private match's next game is private too", async () => {
  const { chat, discord, pass } = await chatWithTime(onTestFinished);
  const { ada } = chat;
  const options = { computer: 'easy', private: true, games: 2, first: 'them' };
  const board = await chat.run(ada, 'connect4', options);
  await chat.press(ada, board, '1');
  await expect.poll(() => chat.moves(board)).toHaveLength(5);
  await chat.resign(ada, chat.latest(board));
  await pass(3000);
  const next = discord.messages(chat.channel.id, ada.id).at(-1) as ChatMessage;
  expect(textOf(next)).toContain('Game 2 of 2');
  await expect.poll(() => chat.moves(next)).toHaveLength(4);
  expect(chat.publicMessages()).toEqual([]);
});

test("help's buttons start a game, a roll and the puzzle", async () => {
  const { chat } = await chatWithTime(onTestFinished);
  const help = await chat.run(chat.ada, 'help');
  const answerTo = async (label: string) => textOf(await chat.press(chat.ada, help, label));
  expect(await answerTo('Play me')).toMatch(/easy.*your turn/s);
  expect(await answerTo('Roll')).toContain('Round 1');
  expect(await answerTo('Puzzle')).toMatch(/puzzle/i);
  expect(chat.publicMessages()).toHaveLength(2);
});
