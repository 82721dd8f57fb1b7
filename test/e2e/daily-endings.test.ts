import { expect, onTestFinished, test } from 'vitest';
import { textOf } from '../support/reading.ts';
import { chatWithTime, DAY, TOKEN_LIFE } from '../support/time.ts';

const TIE = '441762455537467554571241637733332612611622';

test.for([
  ['games', 'at once'],
  ['side-table', 'at once'],
  ['text-only', 'at once'],
  ['back-room', 'at the next click'],
  ['backstage', 'at the next click'],
  ['lounge', 'at the next click'],
  ['arcade', 'at the next click'],
  ['Ada and Ben', 'at the next click'],
  ['Game night', 'at the next click'],
] as const)(
  'in %s a daily game reaches every ending, and a timeout shows %s',
  async ([name, when]) => {
    const { chat, pass, settle } = await chatWithTime(onTestFinished);
    const { ada, ben } = chat;
    const channel = chat.place(name);

    /** Leaves every token expired. */
    async function open(moves: string) {
      const board = await chat.drop(
        await chat.startMatch(ada, ben, channel, { pace: 'daily' }),
        moves,
      );
      await pass(TOKEN_LIFE);
      return board;
    }

    async function afterADay(moves: string) {
      const board = await open(moves);
      await pass(DAY);
      if (when === 'at the next click') await chat.press(ben, board, '7');
      return chat.read(board);
    }

    expect(textOf(await chat.drop(await open('121'), '2121'))).toContain(
      `<@${ada.id}> wins with four`,
    );
    expect(textOf(await chat.drop(await open(TIE.slice(0, 9)), TIE.slice(9)))).toContain(
      "It's a tie",
    );

    await chat.resign(ben, await open('44'));
    await settle();
    expect(chat.publicText(channel)).toContain(`<@${ada.id}> wins: <@${ben.id}> resigned`);

    expect(await afterADay('44')).toContain(`<@${ben.id}> wins: <@${ada.id}> ran out of time`);
    expect(await afterADay('4')).toContain('Game aborted');
    expect(await chat.tally(channel, ada)).toContain('**Ada**: 2 wins, 1 loss, 1 tie');
  },
);

test('in a DM with the bot, a daily game against the computer reaches its endings', async () => {
  const { chat, pass, settle } = await chatWithTime(onTestFinished);
  const { ada } = chat;
  const channel = chat.place('Fours');
  async function open(moves: string) {
    const board = await chat.run(ada, 'connect4', { computer: 'easy', pace: 'daily' }, channel);
    for (const column of moves) await chat.press(ada, board, column);
    await expect.poll(() => chat.moves(board)).toHaveLength(2 * moves.length);
    return chat.latest(board);
  }

  const [resigned, late, unplayed] = [await open('4'), await open('4'), await open('')];
  await pass(TOKEN_LIFE);
  await chat.resign(ada, resigned);
  await settle();
  expect(chat.read(resigned)).toContain('resigned');

  await pass(DAY);
  for (const board of [late, unplayed]) expect(chat.read(board)).toContain('Put away unfinished');
});
