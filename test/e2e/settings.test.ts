import { expect, onTestFinished, test } from 'vitest';
import { bucketOf } from '../../src/store/store.ts';
import { transact } from '../../src/store/transaction.ts';
import { chatWithBot, runBot } from '../support/bots.ts';
import { textOf } from '../support/reading.ts';
import { chatWithTime, DAY, TURN } from '../support/time.ts';

test('/settings shows the defaults, is for managers, and sets the pace of new games', async () => {
  const chat = await chatWithBot(onTestFinished);
  const { ada, ben } = chat;
  const settings = async (options = {}, by = ada) =>
    textOf(await chat.run(by, 'settings', options)).replace(/now [\d:]+/, '');
  const challenge = async (options = {}) => textOf(await chat.run(ben, 'connect4', options));
  const defaults = await settings();
  expect(defaults).toMatch(/live.*5 minutes.*managers.*not announced.*automatic/s);
  expect(await settings({ pace: 'daily' }, ben)).toContain('Manage Server');

  await settings({ seconds: 45 });
  expect(await challenge()).toContain('45 seconds a move');
  expect(await settings({ pace: 'blitz' })).toMatch(/blitz.*45 seconds/s);
  expect(await challenge()).toContain('blitz: 3 minutes');
  expect(await challenge({ pace: 'live' })).toContain('45 seconds a move');
  expect(textOf(await chat.run(ben, 'connect4', {}, chat.place('Ada and Ben')))).toContain(
    '5 minutes a move',
  );

  await chat.press(ada, await chat.run(ada, 'reset', { what: 'settings' }), 'Reset');
  expect(await settings()).toBe(defaults);
});

test('the daily puzzle is announced once a day, by two processes too, until that is turned off', async () => {
  const { chat, env, discord, pass, settle } = await chatWithTime(onTestFinished);
  await runBot(onTestFinished, env);
  await pass(DAY - ((Date.now() + discord.skippedMs) % DAY));
  const { ada, ben } = chat;
  const general = chat.place('general');
  const announcements = () =>
    chat.publicMessages(general).filter((message) => textOf(message).includes('puzzle'));
  const settings = async (options: Record<string, string | boolean>) =>
    textOf(await chat.run(ada, 'settings', options));
  expect(await settings({ announce: true })).toContain('Say where');
  expect(await settings({ puzzle_channel: chat.place('backstage').id })).toContain(
    "I can't post in",
  );
  expect(await settings({ puzzle_channel: general.id })).toContain(`announced in <#${general.id}>`);
  await settle();
  await settings({ puzzle_channel: general.id });
  await pass(DAY / 2);
  expect(announcements()).toHaveLength(1);
  await pass(DAY / 2);
  expect(announcements()).toHaveLength(2);
  const puzzle = await chat.press(ben, announcements()[1] as never, 'Solve');
  expect([puzzle.visibleTo, textOf(puzzle)]).toEqual([
    ben.id,
    expect.stringContaining('Daily puzzle'),
  ]);

  await settings({ announce: false });
  await pass(DAY);
  expect(announcements()).toHaveLength(2);
});

test('with challenges off, only the challenger is told, until /forget-me clears it', async () => {
  const { chat, settle } = await chatWithTime(onTestFinished);
  const { ada, ben } = chat;
  expect(textOf(await chat.run(ben, 'preferences'))).toMatch(
    /Challenges: \*\*on.*Reminders: \*\*on/s,
  );
  const finished = await chat.drop(await chat.startMatch(), '1212121');
  expect(textOf(await chat.run(ben, 'preferences', { challenges: false }))).toMatch(
    /Challenges: \*\*off.*Reminders: \*\*on/s,
  );
  for (const refusal of [
    await chat.run(ada, 'connect4', { opponent: ben.id }),
    await chat.run(ada, 'connect4', { opponent: ben.id }, chat.place('Ada and Ben')),
    await chat.press(ada, finished, 'Rematch'),
  ]) {
    expect([refusal.visibleTo, refusal.pinged, textOf(refusal)]).toEqual([
      ada.id,
      [],
      expect.stringContaining("isn't taking challenges"),
    ]);
  }
  expect(textOf(await chat.startMatch(ben, ada))).toContain('your turn');

  await chat.press(ben, await chat.run(ben, 'forget-me'), 'Delete');
  await settle();
  expect(textOf(await chat.run(ada, 'connect4', { opponent: ben.id }))).toContain('challenges you');
});

test('with reminders off, none comes, and the clock still runs', async () => {
  const { chat, pass } = await chatWithTime(onTestFinished);
  const { ada, ben } = chat;
  await chat.run(ada, 'preferences', { reminders: false });
  const hers = await chat.drop(await chat.startMatch(), '12');
  await chat.drop(await chat.startMatch(), '1');
  await pass(TURN * 0.6);
  const reminders = chat.publicMessages().filter(({ content }) => content.includes('your move'));
  expect(reminders.map(({ pinged }) => pinged)).toEqual([[ben.id]]);
  await pass(TURN * 0.4);
  expect(chat.read(hers)).toContain('ran out of time');
});

test.for([
  ['settings', { pace: 'daily' }],
  ['preferences', { reminders: false }],
] as const)(
  "/%s leaves a newer release's document as it is, and games go on",
  async ([name, options]) => {
    const { chat, store } = await chatWithTime(onTestFinished);
    const owner = name === 'settings' ? (chat.channel.guildId ?? '') : chat.ada.id;
    const [key, newer] = [`${name}:${owner}`, '{"format":99,"kept":true}'];
    await transact(store, bucketOf(owner), async ({ documents }) => documents.set(key, newer));
    expect(textOf(await chat.run(chat.ada, name, options))).toContain('left it untouched');
    expect(await store.read(bucketOf(owner), [key])).toEqual([newer]);
    expect(textOf(await chat.startMatch(chat.ben, chat.ada))).toContain('your turn');
  },
);

test("Play from here has no clock, whatever the server's time for a move", async () => {
  const chat = await chatWithBot(onTestFinished);
  const { ada } = chat;
  await chat.run(ada, 'settings', { seconds: 3600 });
  const review = await chat.press(
    ada,
    await chat.drop(await chat.startMatch(), '1212121'),
    'Review',
  );
  const board = await chat.press(
    ada,
    await chat.press(ada, review, 'See the mistakes'),
    'Play from here',
  );
  expect(textOf(board)).toContain('Take your time');
});
