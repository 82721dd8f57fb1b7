import { expect, onTestFinished, test } from 'vitest';
import { chatWithBot } from '../support/bots.ts';
import { buttonId, textOf } from '../support/reading.ts';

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
  const rules = await chat.press(chat.ada, await chat.press(chat.ada, help, 'Rules'), 'Dice');
  expect(textOf(rules)).toContain('**Two-Pair** (two pairs): 4 wins');
  expect(textOf(await chat.press(chat.ada, rules, 'Back'))).toBe(textOf(help));
});
