import { expect, onTestFinished, test } from 'vitest';
import { readDayResults } from '../../src/features/daily/day-results.ts';
import { DAILY_DICE_BUTTON_ID } from '../../src/games/dice/daily/view.ts';
import type { ChatMessage, Person } from '../../src/playground/discord/model.ts';
import type { Chat } from '../support/chat.ts';
import { MONDAY, onDay, solve } from '../support/puzzles.ts';
import { buttonId, rowsOf, textOf } from '../support/reading.ts';
import { movedByBackup } from '../support/stored.ts';
import { DAY, MINUTE } from '../support/time.ts';

const PLAYED = "You've had today's go";
const faces = (rolls: string) => rolls.match(/\d/g)?.map(Number);
const junkers = (rolls: number) => '1234'.repeat(rolls);

const daily = (chat: Chat, person: Person, channel = chat.channel) =>
  chat.run(person, 'dice', { daily: true }, channel);

async function keepAll(chat: Chat, person: Person, first: ChatMessage) {
  let game = await chat.press(person, first, 'Keep all');
  for (let round = 2; round <= 5; round++)
    game = await chat.press(person, await chat.press(person, game, 'Next round'), 'Keep all');
  return game;
}

test("five rounds make the day's results, which a backup, /forget-me and /reset all reach", async () => {
  const rolls = `6661 ${junkers(4)} 6 ${junkers(4)}  1112 ${junkers(13)}`;
  const { chat, env, store, stored, restart, today, now } = await onDay(
    MONDAY,
    'embedded',
    faces(rolls),
  );
  const { ada, ben } = chat;
  const results = () => readDayResults(store(), chat.channel.guildId ?? '', today, {}, now());
  let game = await daily(chat, ben);
  expect(textOf(game)).toContain('Daily dice · Ben · Round 1 of 5');
  for (const label of ['Die 4', 'Re-roll']) game = await chat.press(ben, game, label);
  expect(rowsOf(game)).toEqual([['Next round', 'Move down']]);
  await chat.clickId(ben, game, buttonId(game, 'Next round').replace('again', 'finish')).answered;
  for (let round = 2; round <= 5; round++)
    game = await chat.press(ben, await chat.press(ben, game, 'Next round'), 'Keep all');
  expect(textOf(game)).toMatch(/Daily dice · Ben · \+104\nYou played 5 rounds/);

  const hers = await chat.answerTo(chat.clickId(ada, game, DAILY_DICE_BUTTON_ID));
  expect([hers.id === game.id, hers.visibleTo]).toEqual([false, ada.id]);
  // She dismisses it, say, and the command brings it back.
  const back = await daily(chat, ada);
  expect([back.visibleTo, textOf(back)]).toEqual([ada.id, expect.stringContaining('`1 1 1 2`')]);
  expect(textOf(await keepAll(chat, ada, back))).toContain('Ada · +2');
  expect(chat.publicMessages()).toHaveLength(1);
  expect(await chat.tally()).toContain('**Ben**: +104');
  await solve(chat, ben);

  await restart(await movedByBackup(onTestFinished, env));
  expect(textOf(await daily(chat, ben))).toContain(`${PLAYED}, and scored **+104**`);
  expect(await results()).toMatchObject({
    bestDice: { player: { name: 'Ben' }, net: 104 },
    quads: [{ name: 'Ben' }],
    quadCount: 1,
    solvers: [{ player: { name: 'Ben' }, tries: 1 }],
    streak: 1,
  });
  await chat.press(ben, await chat.run(ben, 'forget-me'), 'Delete');
  await expect.poll(stored).not.toMatch(new RegExp(`${ben.id}|"Ben"`));
  expect(await results()).toMatchObject({ bestDice: { net: 2 }, quadCount: 0, solverCount: 0 });
  await chat.press(ada, await chat.run(ada, 'reset', { what: 'records' }), 'Reset');
  expect(await results()).toMatchObject({ bestDice: undefined, streak: 0 });
  expect(await stored()).not.toMatch(/^(dice-scores|puzzle-streak):/m);
});

test('no channel, double tap, walking away or change of zone gives a second go', async () => {
  const { chat, discord, stored } = await onDay();
  const { ada } = chat;
  // In the morning, when it is still yesterday in the far west.
  discord.skip(-DAY / 4);
  const channels = [chat.channel, chat.place('general')];
  const answers = await Promise.all(channels.map((channel) => daily(chat, ada, channel)));
  expect(answers.map(textOf)).toEqual([
    expect.stringContaining('Round 1 of 5'),
    expect.stringContaining('in another channel'),
  ]);
  const rolled = (message?: ChatMessage) => message && /You rolled .*/.exec(textOf(message))?.[0];
  const resumed = await daily(chat, ada);
  expect(rolled(resumed)).toBe(rolled(answers[0]) ?? 'a roll');
  expect(textOf(await chat.run(ada, 'dice'))).toContain('### Dice · Ada');

  await chat.press(ada, await chat.press(ada, resumed, 'Keep all'), 'Next round');
  await expect
    .poll(
      () => {
        discord.skip(11 * MINUTE);
        return chat.read(resumed);
      },
      { interval: 300 },
    )
    .toMatch(/You played 5 rounds.*remaining rolls were scored as kept/s);
  for (const timezone of ['UTC', 'UTC-12', 'UTC']) {
    await chat.run(ada, 'settings', { timezone });
    expect(textOf(await daily(chat, ada, channels[1]))).toContain(PLAYED);
  }
  expect(textOf(await chat.run(ada, 'dice', { daily: true, friends: true }))).toContain('alone');

  discord.skip(DAY);
  const report = chat.latest(resumed);
  await Promise.all([1, 2].map(() => chat.click(ada, report, 'Play the daily dice').answered));
  expect((await stored()).match(/"kind":"dice-daily"/g)).toHaveLength(2);
});
