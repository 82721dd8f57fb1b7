import { describe, expect, onTestFinished, test } from 'vitest';
import { chatWithBot, STORES, setStage, spawnBot } from '../support/bots.ts';
import { buttonId, movesOf, textOf } from '../support/reading.ts';

test('a click that cannot count gets a private line and a link back', async () => {
  const chat = await chatWithBot(onTestFinished);
  const { ada, ben, cleo, channel, discord } = chat;
  const board = await chat.startMatch();
  const column = buttonId(board, '4');
  const cases = [
    [cleo, column, 'watching'],
    [cleo, buttonId(board, 'Resign'), 'watching'],
    [ben, column, 'not your turn'],
    [ada, 'nonsense', "doesn't work"],
    [ada, column.replace('drop', 'fly'), "doesn't work"],
    [ada, column.replace(/4$/, '8'), "doesn't work"],
    [ada, column.replace(/:\d+:/, `:${discord.newId()}:`), 'cleared away'],
  ] as const;
  for (const [user, customId, words] of cases) {
    const answer = await chat.answerTo(chat.clickId(user, board, customId));
    expect(answer.visibleTo).toBe(user.id);
    expect(textOf(answer)).toContain(words);
    expect(textOf(answer)).toContain(`/channels/${channel.guildId}/${channel.id}/${board.id}`);
  }
  expect(chat.latest(board)).toBe(board);
});

test('standings print names as text, and mention nobody', async () => {
  const chat = await chatWithBot(onTestFinished);
  const trickster = chat.discord.addPerson('**@everyone** <@1>');
  await chat.press(trickster, await chat.run(trickster, 'dice'), 'Keep all');
  const tally = await chat.run(chat.ada, 'tally');
  expect(textOf(tally)).toContain('\\*\\*\\@everyone\\*\\* \\<\\@1\\>');
  expect(tally.pinged).toEqual([]);
});

test('standings show ten leaders, and your own line below them', async () => {
  const rolls = [...Array(40).fill(6), 1, 2, 3, 4];
  const chat = await chatWithBot(onTestFinished, { rolls });
  const lucky = Array.from({ length: 10 }, (_, index) => chat.discord.addPerson(`Lucky${index}`));
  for (const player of [...lucky, chat.cleo]) {
    await chat.press(player, await chat.run(player, 'dice'), 'Keep all');
  }
  expect(await chat.tally()).toMatch(
    /(\n`#1` \*\*Lucky\d.*){10}\nFurther down: `#11` \*\*Cleo\*\*: -1/,
  );
});

test('/help explains both games privately', async () => {
  const chat = await chatWithBot(onTestFinished);
  const help = await chat.run(chat.ada, 'help');
  expect(help.visibleTo).toBe(chat.ada.id);
  expect(textOf(help)).toMatch(/\/connect4.*Four in a row.*\/dice.*Quad/s);
  const rules = await chat.press(chat.ada, help, 'Dice');
  expect(textOf(rules)).toContain('**Two-Pair** (two pairs): 4 wins');
  expect(textOf(await chat.press(chat.ada, rules, 'Back'))).toBe(textOf(help));
});

describe.each(STORES)('real processes on the %s store', (store) => {
  test('both games go on after kill -9', async () => {
    const { chat, env } = await setStage(onTestFinished, store);
    const first = await spawnBot(onTestFinished, env);
    const board = await chat.drop(await chat.startMatch(), '1212');
    const dice = await chat.press(chat.ada, await chat.run(chat.ada, 'dice'), 'Die 2');
    await first.kill();

    await spawnBot(onTestFinished, env);
    expect(textOf(await chat.drop(board, '121'))).toContain(`<@${chat.ada.id}> wins`);
    const result = await chat.press(chat.ada, dice, 'Re-roll');
    expect(textOf(result)).toContain(/`[\d ]{7}`/.exec(textOf(dice))?.[0]);
    expect(textOf(await chat.press(chat.ada, result, 'Finish'))).toContain('You played 1 round');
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
