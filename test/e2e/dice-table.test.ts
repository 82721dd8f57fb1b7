import { describe, expect, onTestFinished, test } from 'vitest';
import type { Person } from '../../src/playground/discord/model.ts';
import { STORES } from '../support/bots.ts';
import { textOf } from '../support/reading.ts';
import { chatWithTime, MINUTE } from '../support/time.ts';

/** Each player's five first rolls are made as they join. */
const rollsOf = (...players: string[]) =>
  players.flatMap((dice) => dice.match(/\d/g)?.map(Number) ?? []);

async function tableOf(size: number, scene: Parameters<typeof chatWithTime>[1] = {}) {
  const stage = await chatWithTime(onTestFinished, scene);
  const { chat, discord } = stage;
  const players: Person[] = [chat.ada, chat.ben, ...discord.addPeople(size - 2)];
  const lobby = await chat.run(chat.ada, 'dice', { friends: true });
  for (const player of players.slice(1)) await chat.press(player, lobby, 'Join');
  const press = (player: Person, label: string) => chat.press(player, chat.latest(lobby), label);
  return { ...stage, players, lobby, press };
}

test('the lobby refuses with a reason', async () => {
  const { chat, lobby, press } = await tableOf(8);
  const { ada, ben, cleo } = chat;
  expect(textOf(await press(cleo, 'Join'))).toContain('full, with 8 players');
  expect(textOf(await press(ben, 'Start'))).toContain('Only the host');
  await press(ada, 'Start');
  expect(textOf(await chat.press(cleo, lobby, 'Join'))).toContain('has started');
  expect(textOf(await press(cleo, 'Keep all'))).toContain("aren't at this table");

  const lonely = await chat.run(cleo, 'dice', { friends: true });
  expect(textOf(await chat.press(cleo, lonely, 'Start'))).toContain('needs two players');
  expect(textOf(await chat.press(cleo, lonely, 'Leave'))).toContain('closed');
  expect(textOf(await chat.run(ada, 'dice', { friends: true }, chat.place('Fours')))).toContain(
    'Nobody else',
  );
});

test('two play five rounds, each on their own dice, and the rounds count in the tally', async () => {
  const rolls = rollsOf('6661 1234 1234 1234 1234', '1234'.repeat(5), '6', '1234'.repeat(5));
  const { chat, lobby, press, pass } = await tableOf(2, { rolls });
  const { ada, ben } = chat;
  await press(ada, 'Start');
  expect(textOf(await press(ben, 'Odds'))).toContain('Odds for `1 2 3 4`');
  await press(ben, 'Die 1');
  await press(ben, 'Die 1');
  expect(textOf(await press(ada, 'Die 4'))).toMatch(/Ada.*Picked: Die 4.*Ben.*Choosing/s);
  expect(textOf(await press(ada, 'Re-roll'))).toMatch(/Round 1 of 5.*Ada\*\* \+108.*Quad/s);
  expect(textOf(await press(ben, 'Keep all'))).toContain('Round 2 of 5');
  await press(ada, 'Keep all');
  await pass(MINUTE + 1000);
  for (let round = 3; round <= 5; round++) await press(ada, 'Keep all');
  expect(chat.read(lobby)).toMatch(
    /`#1` \*\*Ada\*\* \+104\n.*Choices -.* · luck \+.*\n`#2` \*\*Ben\*\* -5/,
  );
  expect(await chat.tally()).toMatch(/Ada\*\*: \+104 .* in 5 rounds\n.*Ben\*\*: -5 .* in 5 rounds/);
  expect(textOf(await press(ben, 'Rematch'))).toContain('**Ben** hosts this table');
});

describe.each(STORES)('on the %s store', (store) => {
  test('eight clicks in one instant all count', async () => {
    const { chat, players, lobby, press, settle } = await tableOf(8, { store });
    const message = await press(chat.ada, 'Start');
    const clicks = players.map((user) => chat.click(user, message, 'Keep all'));
    for (const { answered } of clicks) expect((await answered).type).not.toBe('failed');
    await settle();
    expect(chat.read(lobby)).toContain('Round 2 of 5');
    expect((await chat.tally()).match(/in 1 round/g)).toHaveLength(8);
  });
});

test('a player who is forgotten holds nobody up', async () => {
  const { chat, lobby, press } = await tableOf(2);
  const { ada, ben } = chat;
  await press(ada, 'Start');
  await press(ada, 'Keep all');
  await chat.press(ben, await chat.run(ben, 'forget-me'), 'Delete');
  await expect.poll(() => chat.read(lobby)).toMatch(/Round 2 of 5.*A former player/s);
  expect(await chat.tally()).not.toContain('Ben');
});
