import { expect, onTestFinished, test } from 'vitest';
import { textOf } from '../support/reading.ts';
import { chatWithTime, MINUTE, TURN } from '../support/time.ts';

test.for(['', '4'])('resigning after the moves "%s" aborts the game', async (moves) => {
  const { chat, settle } = await chatWithTime(onTestFinished);
  const board = await chat.drop(await chat.startMatch(), moves);
  await chat.resign(chat.ada, board);
  await settle();
  expect(chat.read(board)).toContain('Game aborted');
  expect(chat.read(board)).not.toMatch(/wins|rating/);
  expect(await chat.tally()).toContain('No results yet');
  expect(textOf(await chat.run(chat.ben, 'stats'))).toContain('No finished games');
});

test('challenging and cancelling pings three times, and then not for five minutes', async () => {
  const { chat, pass } = await chatWithTime(onTestFinished);
  const { ada, ben, cleo } = chat;
  const challenge = (guest = ben) => chat.run(ada, 'connect4', { opponent: guest.id });
  for (let count = 0; count < 3; count++) await chat.press(ada, await challenge(), 'Cancel');
  for (let count = 0; count < 5; count++) expect((await challenge()).visibleTo).toBe(ada.id);
  expect(chat.publicMessages().flatMap(({ pinged }) => pinged)).toEqual([ben.id, ben.id, ben.id]);

  expect((await challenge(cleo)).pinged).toEqual([cleo.id]);
  await pass(5 * MINUTE);
  expect((await challenge()).pinged).toEqual([ben.id]);
});

test.for(['the first game', 'the aborted game'])(
  'a series does not fork when the rematch after an abort came from %s',
  async (source) => {
    const { chat, pass } = await chatWithTime(onTestFinished);
    const { ada, ben } = chat;
    const first = await chat.drop(await chat.startMatch(), '1212121');
    const aborted = await chat.press(ben, await chat.press(ada, first, 'Rematch'), 'Accept');
    await pass(TURN);
    expect(chat.read(aborted)).toContain('Game aborted');

    const from = source === 'the first game' ? first : chat.latest(aborted);
    const second = await chat.press(ben, await chat.press(ada, from, 'Rematch'), 'Accept');
    const [red, black] = textOf(second).includes(`<@${ada.id}>, your turn`)
      ? [ada, ben]
      : [ben, ada];
    expect(textOf(await chat.drop(second, '1212121', red, black))).toMatch(/Series: \w+ (2–0|1–1)/);

    for (const earlier of [first, chat.latest(aborted)]) {
      const refusal = await chat.press(ada, earlier, 'Rematch');
      expect(refusal.visibleTo).toBe(ada.id);
      expect(textOf(refusal)).toMatch(new RegExp(`next game is already set up.*${second.id}`, 's'));
    }
  },
);
