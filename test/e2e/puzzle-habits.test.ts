import { expect, onTestFinished, test } from 'vitest';
import { dailyPuzzle } from '../../src/games/connect4/puzzle/bank.ts';
import { dailyNumber } from '../../src/games/connect4/puzzle/numbers.ts';
import { puzzlerKey } from '../../src/games/connect4/puzzle/stored.ts';
import { NEWCOMER } from '../../src/records/rating.ts';
import { bucketOf } from '../../src/store/store.ts';
import { Transaction } from '../../src/store/transaction.ts';
import { runBot } from '../support/bots.ts';
import type { Chat } from '../support/chat.ts';
import { columnsOf, HOUR, MONDAY, onDay, solve, stats } from '../support/puzzles.ts';
import { movesOf, rowsOf, textOf } from '../support/reading.ts';
import { movedByBackup } from '../support/stored.ts';
import { DAY } from '../support/time.ts';

const dmOf = ({ discord }: Chat, { id }: { id: string }) =>
  discord.channels.find(({ kind, members }) => kind === 'bot-dm' && members?.includes(id)) ??
  expect.unreachable();

const remindersOf = (chat: Chat, person = chat.ada) =>
  chat.discord
    .messages(dmOf(chat, person).id, person.id)
    .filter(({ content }) => content.startsWith('🧩'));

test("the day follows the server's zone, through a move east and a reset", async () => {
  const { chat, discord, today } = await onDay();
  const { ada, ben } = chat;
  const number = async (person = ada) =>
    Number(/#(\d+)/.exec(textOf(await chat.run(person, 'puzzle')))?.[1]) - dailyNumber(today);
  discord.skip(-HOUR / 2);
  await chat.run(ada, 'settings', { timezone: 'UTC-12' });
  await solve(chat, ada);
  discord.skip(DAY);
  expect(await number()).toBe(0);

  await chat.run(ada, 'settings', { timezone: 'Pacific/Kiritimati' });
  expect([await number(), await stats(chat, ada)]).toEqual([2, expect.stringContaining('1 day')]);
  expect(textOf(await chat.run(ben, 'puzzle', { number: dailyNumber(today + 1) }))).toContain(
    'Earlier daily',
  );
  await chat.press(ada, await chat.run(ada, 'reset', { what: 'settings' }), 'Reset');
  expect(await number(ben)).toBe(2);
  expect(textOf(await solve(chat, ada))).toContain('Daily streak: 2 days');
});

test("outside a server the day follows the person's own zone", async () => {
  const { chat, today } = await onDay();
  const { ada } = chat;
  const inDm = async () => movesOf(await chat.run(ada, 'puzzle', {}, dmOf(chat, ada)));
  await chat.run(ada, 'preferences', { timezone: 'Pacific/Kiritimati' });
  expect(await inDm()).toBe(dailyPuzzle(today + 1).moves);
  expect(movesOf(await chat.run(ada, 'puzzle'))).toBe(dailyPuzzle(today).moves);
  await chat.run(ada, 'preferences', { timezone: 'UTC-12' });
  const group = await chat.run(ada, 'puzzle', {}, chat.place('Game night'));
  expect([await inDm(), movesOf(group)]).toEqual(Array(2).fill(dailyPuzzle(today + 1).moves));
});

test('earlier dailies and themes earn nothing, and open no puzzle that is to come', async () => {
  const { chat, discord, today, stored } = await onDay();
  const { ada, ben } = chat;
  const begun = await chat.run(ben, 'puzzle');
  await chat.press(ben, begun, columnsOf(begun).wrong[0]);
  discord.skip(2 * DAY);
  const open = (day: number, person = ada) =>
    chat.run(person, 'puzzle', { number: dailyNumber(day) });
  const tuesday = await solve(chat, ada, await open(today + 1));
  const monday = await chat.press(ada, tuesday, 'The day before');
  expect(movesOf(monday)).toBe(dailyPuzzle(today).moves);
  expect(textOf(await solve(chat, ada, monday))).toMatch(/Earlier daily.*no rating, streak/s);

  const fork = await chat.run(ada, 'puzzle', { theme: 'open-three' });
  expect(movesOf(await chat.run(ada, 'puzzle', { theme: 'open-three' }))).toBe(movesOf(fork));
  const next = await chat.press(ada, await solve(chat, ada, fork), 'Another');
  expect(textOf(next)).toMatch(/Practice: open three.*both ends open/s);
  expect(movesOf(next)).not.toBe(movesOf(fork));
  expect(await stats(chat, ada)).not.toContain('Puzzles');
  expect(await stored()).not.toMatch(/^(points|puzzle-streak):/m);

  expect(textOf(await open(today + 3))).toContain(`to ${dailyNumber(today + 2)}, which is today's`);
  expect(textOf(await open(today + 2))).toContain('Daily puzzle');
  const forged = chat.clickId(ada, next, `/puzzle:earlier:${MONDAY - 1}`);
  expect(textOf(await chat.answerTo(forged))).toContain("isn't open");
  expect(textOf(await chat.run(ada, 'puzzle', { number: 1, theme: 'fork' }))).toContain('not both');
  // His own unfinished daily is no fresh start.
  expect(rowsOf(await open(today, ben))).toEqual([['Try again']]);
});

test('a solve earns season points, and offers the daily post to a manager alone', async () => {
  const { chat } = await onDay();
  const [hers, his] = [await solve(chat, chat.ada), await solve(chat, chat.ben)];
  expect(textOf(his)).toContain('+3 season points');
  expect(rowsOf(hers)).toEqual([...rowsOf(his), ['Post it here daily']]);
});

test('a reminder comes once, from two processes and a backup, and only to who needs it', async () => {
  const { chat, env, discord, restart } = await onDay();
  const { ada, ben, cleo } = chat;
  const dot = discord.addPerson('Dot');
  await solve(chat, chat.discord.addPerson('Unasked'));
  const screens = [];
  for (const person of [ada, ben, cleo, dot])
    screens.push(await chat.press(person, await solve(chat, person), 'Remind me'));
  expect(textOf(screens[0] ?? expect.unreachable())).toContain('a DM 3 hours before');
  const stopped = await chat.press(dot, screens[3] ?? expect.unreachable(), 'Stop reminders');
  expect(rowsOf(stopped).flat()).toContain('Remind me');
  const [confirmation = stopped] = discord.messages(dmOf(chat, cleo).id, cleo.id);
  expect(textOf(await chat.press(cleo, confirmation, 'Stop reminders'))).toContain('are off');

  const moved = await movedByBackup(onTestFinished, env);
  await restart(moved);
  discord.skip(DAY);
  await solve(chat, ben);
  await runBot(onTestFinished, moved);
  discord.fault({ method: 'POST', path: /^\/channels\/\d+\/messages$/, effect: 'lose-reply' });
  discord.skip(9 * HOUR);
  await expect.poll(() => remindersOf(chat)).toHaveLength(1);
  expect(remindersOf(chat).map(textOf).join()).toMatch(
    new RegExp(`streak of 1 day ends <t:.*\\n.*<#${chat.channel.id}>`),
  );
  discord.skip(10_000);
  const posts = () => discord.requests.filter(({ path }) => path.includes(dmOf(chat, ada).id));
  await expect.poll(posts).toHaveLength(3);

  // Ben's comes a day later, by when anything else would have come too.
  discord.skip(DAY);
  await expect.poll(() => remindersOf(chat, ben)).toHaveLength(1);
  expect([ada, cleo, dot].map((person) => remindersOf(chat, person).length)).toEqual([1, 0, 0]);
  expect(chat.publicMessages()).toEqual([]);
});

test('a reminder that cannot be delivered is owned up to', async () => {
  const { chat, discord, stored } = await onDay();
  const { ada, ben } = chat;
  const [hers, his] = [await solve(chat, ada), await solve(chat, ben)];
  discord.changeChannel(dmOf(chat, ben).id, { forbidsPosts: true });
  expect(textOf(await chat.press(ben, his, 'Remind me'))).toContain("won't let me send you a DM");
  expect(rowsOf(await chat.run(ben, 'puzzle')).flat()).toContain('Remind me');

  await chat.press(ada, hers, 'Remind me');
  discord.changeChannel(dmOf(chat, ada).id, { forbidsPosts: true });
  discord.skip(DAY + 9 * HOUR);
  await expect.poll(stored).toContain('lostReminder');
  const solved = await solve(chat, ada);
  expect(textOf(solved)).toContain('you got no reminder, and reminders are now off');
  expect(rowsOf(solved).flat()).toContain('Remind me');
  discord.skip(DAY);
  expect(textOf(await chat.run(ada, 'puzzle'))).not.toContain('reminder');
});

test('a reminder whose day passed in an outage is not sent late', async () => {
  const { chat, discord, stored } = await onDay();
  const { ada } = chat;
  const inDm = () => chat.run(ada, 'puzzle', {}, dmOf(chat, ada));
  await chat.press(ada, await solve(chat, ada, await inDm()), 'Remind me');
  discord.skip(2 * DAY);
  await expect.poll(stored).toContain('lostReminder');
  expect(textOf(await inDm())).toContain('may not have reached you');
  expect(remindersOf(chat)).toEqual([]);
});

test('a puzzler of format 1 keeps their streak, and their posted buttons work', async () => {
  const { chat, store, today } = await onDay();
  const { ada, channel } = chat;
  const { id, moves: start, winIn, rating } = dailyPuzzle(today);
  const daily = { id, start, winIn, rating, day: today, played: '', tries: 3, ratingChange: -9 };
  const streak = { streak: 40, bestStreak: 40, lastDay: today - 1 };
  const old = {
    format: 1,
    name: 'Ada',
    rating: NEWCOMER,
    solved: 40,
    ...streak,
    recent: [],
    daily,
  };
  const change = new Transaction(store(), bucketOf(channel.guildId ?? ''));
  change.documents.set(puzzlerKey(channel.guildId ?? '', ada.id), JSON.stringify(old));
  await store().commit(change.bucket, change);

  await chat.run(ada, 'settings', { timezone: 'America/Sao_Paulo' });
  const view = await chat.run(ada, 'puzzle');
  const send = (customId: string) => chat.answerTo(chat.clickId(ada, view, customId), view);
  const begun = await send(`/puzzle:drop:daily:${id}:0:3:${columnsOf(view).right[0]}`);
  expect(textOf(await solve(chat, ada, begun))).toContain('Daily streak: 41 days');
  expect(textOf(await send(`/puzzle:share:daily:${id}:3:3`))).toContain('3 tries.\n⋮\n🟩🟩\n');
  expect(textOf(await send('/puzzle:open'))).toContain('Solved');
  expect(textOf(await send('/puzzle:another'))).toContain('Practice puzzle');
});
