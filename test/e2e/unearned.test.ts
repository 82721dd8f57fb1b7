import { expect, test } from 'vitest';
import { runBot } from '../support/bots.ts';
import { deadlineOf, textOf } from '../support/reading.ts';
import { chatWithTime, DAY, MINUTE } from '../support/time.ts';

const BLITZ = { pace: 'blitz' };

test.concurrent('a timeout on a board that the bot could not check is not rated', async (t) => {
  const { chat, pass } = await chatWithTime(t.onTestFinished);
  const { ada, ben } = chat;
  const dm = chat.place('Ada and Ben');
  const board = await chat.drop(await chat.startMatch(ada, ben, dm, { pace: 'daily' }), '12');
  await pass(DAY + MINUTE);
  const ended = textOf(await chat.press(ben, board, '1'));
  expect(ended).toContain('ran out of time');
  expect(ended).toContain("Not rated: I couldn't check");
  expect(textOf(await chat.run(ben, 'stats', {}, dm))).toContain('Rating: none yet');
});

test.concurrent('the computer waits without a ping, and puts the game away after a day', async (t) => {
  const { chat, pass, settle } = await chatWithTime(t.onTestFinished);
  const { ada } = chat;
  await chat.run(ada, 'settings', BLITZ);
  const board = await chat.press(ada, await chat.run(ada, 'connect4', { computer: 'easy' }), '4');
  await settle();
  await pass(DAY - 10 * MINUTE);
  expect(chat.read(board)).toContain('your turn');
  expect(chat.publicMessages()).toHaveLength(1);
  await pass(11 * MINUTE);
  expect(chat.read(board)).toContain('Put away unfinished');
  expect(await chat.tally()).toContain('No results yet');
});

test.concurrent('after a restart, a blitz board counts down to its new deadline', async (t) => {
  const { chat, env, discord, stop, pass } = await chatWithTime(t.onTestFinished);
  const board = await chat.drop(
    await chat.startMatch(chat.ada, chat.ben, chat.channel, BLITZ),
    '12',
  );
  await pass(5000);
  await stop();
  discord.skip(20_000);
  await runBot(t.onTestFinished, env);
  await t.expect
    .poll(() => deadlineOf(chat.latest(board)) - deadlineOf(board))
    .toBeGreaterThan(20_000);
});
