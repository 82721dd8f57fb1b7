import { describe, expect, onTestFinished, test } from 'vitest';
import { runBotInRealTime, STORES, setStage, spawnBot } from '../support/bots.ts';
import { movesOf, textOf } from '../support/reading.ts';

describe.each(STORES)('real processes on the %s store', (store) => {
  test('both games go on after kill -9', async () => {
    const { chat, env } = await setStage(onTestFinished, store);
    const first = await spawnBot(onTestFinished, env);
    const board = await chat.drop(await chat.startMatch(), '1212');
    const dice = await chat.press(chat.ada, await chat.run(chat.ada, 'dice'), 'Die 2');
    await first.kill();

    await runBotInRealTime(onTestFinished, env);
    expect(textOf(await chat.drop(board, '121'))).toContain(`<@${chat.ada.id}> wins`);
    const result = await chat.press(chat.ada, dice, 'Re-roll');
    expect(textOf(result)).toContain(/`[\d ]{7}`/.exec(textOf(dice))?.[0]);
    expect(textOf(await chat.press(chat.ada, result, 'Finish'))).toContain('You played 1 round');
  });

  test("the computer's move survives kill -9, and it never loses on time", async () => {
    const { chat, env } = await setStage(onTestFinished, store);
    const first = await spawnBot(onTestFinished, { ...env, TURN_SECONDS: '2' });
    const board = await chat.run(chat.ada, 'connect4', { computer: 'easy', first: 'them' });
    await first.kill();
    await runBotInRealTime(onTestFinished, env);
    await expect.poll(() => chat.moves(board)).toHaveLength(1);
  });

  test('two processes that hear every click make one move and count one result', async () => {
    const { chat, env } = await setStage(onTestFinished, store);
    await spawnBot(onTestFinished, env);
    await spawnBot(onTestFinished, env);
    for (let game = 0; game < 5; game++) {
      expect(movesOf(await chat.drop(await chat.startMatch(), '1212121'))).toBe('1212121');
      const result = await chat.press(chat.ben, await chat.run(chat.ben, 'dice'), 'Keep all');
      await chat.press(chat.ben, result, 'Finish');
    }
    expect(chat.discord.messages(chat.channel.id, chat.ben.id)).toHaveLength(10);
    expect(chat.discord.messages(chat.channel.id, chat.ada.id)).toHaveLength(10);
    // The slower process stays silent, unless it has fallen several clicks behind.
    const answers = chat.discord.requests.filter(({ path }) => path.endsWith('callback'));
    const repeats = answers.filter(({ code }) => code === 40060);
    expect(repeats.length).toBeLessThan(answers.length - repeats.length);
    expect(await chat.tally()).toMatch(/\*\*Ada\*\*: 5 wins, 0 losses.*in 5 rounds/s);
  });
});
