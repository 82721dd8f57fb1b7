import { expect, test } from 'vitest';
import { runBot, STORES } from '../support/bots.ts';
import { buttonsOf, movesOf, textOf } from '../support/reading.ts';
import { chatWithTime } from '../support/time.ts';

/** Discord's answer that changes nothing. */
const ACKNOWLEDGED = 6;

test.concurrent.for(STORES)(
  'on %s, Play again picks no die and Play from here makes one game',
  async (store, t) => {
    const { chat, env, discord, settle } = await chatWithTime(t.onTestFinished, { store });
    const { ada, ben } = chat;
    if (store === 'redis') await (await runBot(t.onTestFinished, env)).published;

    const result = await chat.press(ada, await chat.run(ada, 'dice'), 'Keep all');
    const again = await chat.doubleTap(ada, result, 'Play again', 'Die 1');
    expect(again).toBe(ACKNOWLEDGED);
    expect(chat.read(result)).toMatch(/Round 2.*Picked: none/s);

    const board = await chat.drop(await chat.startMatch(), '1212121');
    const id = buttonsOf(board).find(({ label }) => label === 'Review')?.custom_id ?? '';
    const review = await chat.press(ben, board, 'Review');
    discord.skip(1000);
    const tap = () =>
      discord.click({ user: ben, message: review, customId: `${id.replace('review', 'from')}:1` });
    await Promise.all([tap().answered, tap().answered]);
    await settle();
    expect(
      chat.publicMessages().filter((message) => textOf(message).includes('Computer')),
    ).toHaveLength(1);
  },
);

test.concurrent('a column is played once, though the computer has answered by the second tap', async (t) => {
  const { chat, discord, settle } = await chatWithTime(t.onTestFinished);
  const board = await chat.run(chat.ada, 'connect4', { computer: 'easy' });
  const first = chat.click(chat.ada, board, '4');
  await t.expect.poll(() => movesOf(chat.latest(board))).toHaveLength(2);
  // However slow this machine is, Discord takes the second tap half a second after the first.
  const second = discord.click(
    {
      user: chat.ada,
      message: chat.latest(board),
      customId: buttonsOf(chat.latest(board))[3]?.custom_id ?? '',
    },
    { id: chat.idAfter(first, 500) },
  );
  expect((await second.answered).type).toBe(ACKNOWLEDGED);
  await settle();
  expect(chat.moves(board)).toHaveLength(2);
});

test.concurrent("a puzzle's column is tried once, and its screen shows what is stored", async (t) => {
  const { chat } = await chatWithTime(t.onTestFinished);
  const puzzle = await chat.run(chat.ada, 'puzzle');
  const column = buttonsOf(puzzle).find(({ disabled }) => !disabled)?.label ?? '';
  expect(await chat.doubleTap(chat.ada, puzzle, column)).toBe(ACKNOWLEDGED);
  expect(chat.moves(puzzle)).toHaveLength((movesOf(puzzle)?.length ?? 0) + 2);
  expect(textOf(await chat.run(chat.ada, 'puzzle'))).toBe(chat.read(puzzle));
});

test.concurrent('two quick taps on different dice both count', async (t) => {
  const { chat, discord, settle } = await chatWithTime(t.onTestFinished);
  const roll = await chat.run(chat.ada, 'dice');
  for (const { custom_id: customId = '' } of buttonsOf(roll).filter(({ label }) =>
    /Die [13]/.test(label ?? ''),
  ))
    await discord.click({ user: chat.ada, message: chat.latest(roll), customId }).answered;
  await settle();
  expect(chat.read(roll)).toContain('Picked: Die 1 and Die 3');
});

test.concurrent('a second tap that lands on the new board makes no move', async (t) => {
  const { chat, discord, settle } = await chatWithTime(t.onTestFinished);
  const first = chat.click(chat.ada, await chat.run(chat.ada, 'help'), 'Play me');
  const board = await chat.answerTo(first);
  const customId = buttonsOf(board)[4]?.custom_id ?? '';
  const second = discord.click(
    { user: chat.ada, message: board, customId },
    { id: chat.idAfter(first, 400) },
  );
  expect((await second.answered).type).toBe(ACKNOWLEDGED);
  await settle();
  expect(chat.moves(board)).toBe('');
});
