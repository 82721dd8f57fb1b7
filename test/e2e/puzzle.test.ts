import { expect, onTestFinished, test } from 'vitest';
import { dailyPuzzle } from '../../src/games/connect4/puzzle/bank.ts';
import { dailyNumber } from '../../src/games/connect4/puzzle/numbers.ts';
import type { Chat } from '../support/chat.ts';
import { columnsOf, fail, HOUR, MONDAY, onDay, solve, stats } from '../support/puzzles.ts';
import { buttonId, movesOf, rowsOf, textOf } from '../support/reading.ts';
import { movedByBackup } from '../support/stored.ts';
import { DAY } from '../support/time.ts';

const WEDNESDAY = MONDAY + 2;

const leaders = async (chat: Chat, user = chat.cleo) =>
  textOf(await chat.run(user, 'leaderboard', { game: 'puzzle' }));

test('the daily puzzle is private, the same for all and after a restart, and new at midnight', async () => {
  const { chat, discord, restart } = await onDay();
  const { ada, ben, cleo } = chat;
  const hers = await chat.run(ada, 'puzzle');
  expect([hers.visibleTo, movesOf(hers)]).toEqual([ada.id, '453444454216355']);
  expect(textOf(hers)).toMatch(/Daily puzzle #\d+ · Win in 2.*You play black/s);
  expect(rowsOf(hers).flat().join('')).toBe('1234567');
  const far = discord.addChannel({ name: 'far', guildId: discord.newId() });
  expect(textOf(await chat.run(ben, 'puzzle', {}, far))).toBe(textOf(hers));

  const begun = await chat.press(ada, hers, columnsOf(hers).right[0]);
  await restart();
  expect(textOf(await chat.run(cleo, 'puzzle'))).toBe(textOf(hers));
  expect(textOf(await chat.run(ada, 'puzzle'))).toBe(textOf(begun));
  await solve(chat, ada, begun);

  discord.skip(11.9 * HOUR);
  expect(movesOf(await chat.run(cleo, 'puzzle'))).toBe(movesOf(hers));
  discord.skip(0.2 * HOUR);
  expect(movesOf(await chat.run(cleo, 'puzzle'))).toBe(dailyPuzzle(MONDAY + 1).moves);
  expect(chat.publicMessages()).toEqual([]);
});

test('a wrong move shows its refutation, and only the first try moves the rating', async () => {
  const { chat } = await onDay();
  const { ada } = chat;
  let puzzle = await chat.run(ada, 'puzzle');
  const [start, { wrong }] = [movesOf(puzzle), columnsOf(puzzle)];
  for (const column of wrong) {
    const failed = await chat.press(ada, puzzle, column);
    const [, reply] = /I (?:answer|block) in column (\d)/.exec(textOf(failed)) ?? [];
    expect(textOf(failed)).toContain(`Column ${column} doesn't win in time`);
    expect(textOf(failed)).toMatch(/make four myself|Your win is gone|can still force a win/);
    expect([movesOf(failed), rowsOf(failed)]).toEqual([start + column + reply, [['Try again']]]);
    puzzle = await chat.press(ada, failed, 'Try again');
    expect(movesOf(puzzle)).toBe(start);
  }
  const solved = textOf(await solve(chat, ada, puzzle));
  expect(solved).toContain(`Solved in ${wrong.length + 1} tries!`);

  const once = textOf(await solve(chat, chat.ben, await fail(chat, chat.ben)));
  const rating = /Puzzle rating: \d+\?? \(-\d+\)/;
  expect(solved).toContain(rating.exec(once)?.[0] ?? rating);
  expect(textOf(await solve(chat, chat.cleo))).toMatch(/Solved in 1 try!.*\(\+\d+\)/s);
});

test('a double click, or a click on an older view, is no second move', async () => {
  const { chat } = await onDay(WEDNESDAY);
  const { ada } = chat;
  const puzzle = await chat.run(ada, 'puzzle');
  const { right, wrong } = columnsOf(puzzle);
  await Promise.all([1, 2].map(() => chat.press(ada, puzzle, right[0])));
  const view = await chat.press(ada, puzzle, wrong[0]);
  expect(movesOf(view)).toMatch(new RegExp(`^${movesOf(puzzle)}${right[0]}\\d$`));
  expect(textOf(await solve(chat, ada, view))).toContain('1 try');
});

test('after the first move, any move that still wins in time is right', async () => {
  const { chat, discord } = await onDay(MONDAY + 72);
  const second = async (name: string) => {
    const user = discord.addPerson(name);
    const puzzle = await chat.run(user, 'puzzle');
    expect(columnsOf(puzzle).right).toHaveLength(1);
    return { user, view: await chat.press(user, puzzle, columnsOf(puzzle).right[0]) };
  };
  const { right, wrong } = columnsOf((await second('Scout')).view);
  expect(right.length).toBeGreaterThan(1);
  for (const column of right) {
    const { user, view } = await second(`Way${column}`);
    const next = await chat.press(user, view, column);
    expect(textOf(next)).toContain('Right!');
    expect(textOf(await solve(chat, user, next))).toContain('1 try');
  }
  const { user, view } = await second('Late');
  const again = await chat.press(user, await chat.press(user, view, wrong[0]), 'Try again');
  expect(movesOf(again)).toBe(movesOf(view));
});

test('a streak grows by the day, survives a restart, and ends with a missed day', async () => {
  const { chat, discord, restart } = await onDay();
  const { ada } = chat;
  expect(textOf(await solve(chat, ada))).toContain('Daily streak: 1 day\n');
  expect(textOf(await chat.run(ada, 'puzzle'))).toContain('Daily streak: 1 day\n');
  discord.skip(DAY);
  await restart();
  expect(await stats(chat, ada)).toContain('Daily streak: 1 day · best 1');
  expect(textOf(await solve(chat, ada, await fail(chat, ada)))).toContain('Daily streak: 2 days');
  discord.skip(6 * DAY);
  expect(await stats(chat, ada)).toContain('Daily streak: 0 days · best 2');
  await solve(chat, ada);
  expect(await stats(chat, ada)).toMatch(/Solved: 3 .*Daily streak: 1 day · best 2/s);
});

test('a puzzle that is finished after midnight counts for its own day', async () => {
  const { chat, discord } = await onDay();
  const { ada, ben } = chat;
  const [hers, his] = [await chat.run(ada, 'puzzle'), await chat.run(ben, 'puzzle')];
  discord.skip(13 * HOUR);
  const late = textOf(await solve(chat, ada, hers));
  expect(late).toContain('Daily streak: 1 day');
  expect(late).not.toContain('The next daily puzzle comes');
  expect(textOf(await solve(chat, ada))).toMatch(/2 days.*The next daily puzzle comes/s);

  discord.skip(3 * DAY);
  const tooLate = await solve(chat, ben, his);
  expect(textOf(tooLate)).toContain('Daily streak: 0 days');
  expect(textOf(tooLate)).not.toContain('season');
  expect(rowsOf(tooLate)[0]).toEqual(["Today's puzzle", 'Another']);
});

test('Share posts once, with no spoiler and a button to play', async () => {
  const { chat, discord, today } = await onDay();
  const { ada } = chat;
  const solved = await solve(chat, ada, await fail(chat, ada));
  // Both are in flight at once, but made too far apart to be a double tap.
  const first = chat.click(ada, solved, 'Share');
  const again = { user: ada, message: solved, customId: buttonId(solved, 'Share') };
  const second = discord.click(again, { id: chat.idAfter(first, 1000) });
  const answers = await Promise.all([first, second].map((sent) => chat.answerTo(sent, solved)));
  expect(answers.filter(({ visibleTo }) => visibleTo).map(textOf)).toEqual([
    expect.stringContaining('shared this one already'),
  ]);
  expect(chat.publicText()).toBe(
    `🧩 **Ada** solved daily puzzle #${dailyNumber(today)} in 2 tries.\n❌⬜\n🟩🟩\n-# Daily streak: 1 day`,
  );
  expect(chat.publicMessages()).toMatchObject([{ attachments: [], pinged: [] }]);
  expect(rowsOf(await chat.run(ada, 'puzzle'))[0]).toEqual(['Another']);
  const [shared = solved] = chat.publicMessages();
  const play = () => chat.press(chat.ben, shared, `Play #${dailyNumber(today)}`);
  const his = await play();
  expect([his.visibleTo, textOf(his)]).toEqual([
    chat.ben.id,
    expect.stringContaining('Daily puzzle'),
  ]);

  discord.skip(DAY);
  const late = await chat.press(chat.cleo, shared, `Play #${dailyNumber(today)}`);
  expect([movesOf(late), textOf(late)]).toEqual([
    movesOf(his),
    expect.stringContaining('Earlier daily'),
  ]);
  await solve(chat, ada);
  expect(textOf(await chat.press(ada, solved, 'Share'))).toContain('no longer open');
  expect(chat.publicMessages()).toHaveLength(1);
});

test('Another gives new practice puzzles, which count for the rating and not the streak', async () => {
  const { chat } = await onDay();
  const { ada } = chat;
  // A failure lowers the rating, so that the puzzles are short enough for the plain search.
  const daily = await solve(chat, ada, await fail(chat, ada));
  const seen = new Set<unknown>([dailyPuzzle(MONDAY).moves]);
  let view = daily;
  for (let round = 0; round < 3; round++) {
    const puzzle = await chat.press(ada, view, 'Another');
    expect([puzzle.visibleTo, seen.has(movesOf(puzzle))]).toEqual([ada.id, false]);
    expect(textOf(puzzle)).toMatch(/Practice puzzle · Win in [23]/);
    seen.add(movesOf(puzzle));
    expect(movesOf(await chat.press(ada, daily, 'Another'))).toBe(movesOf(puzzle));
    view = await solve(chat, ada, puzzle);
    expect(textOf(view)).toMatch(/1 try!\*\*\nPuzzle rating: \d+\?? \(\+\d+\)/);
    expect(rowsOf(view)).toEqual([['Another']]);
  }
  expect(await stats(chat, ada)).toMatch(/Solved: 4 .*Daily streak: 1 day/s);
  // The daily's own change no longer explains the rating.
  expect(textOf(daily)).toMatch(/Puzzle rating: \d+\?? \(-\d+\)/);
  expect(textOf(await chat.run(ada, 'puzzle'))).toMatch(
    /Daily puzzle.*Solved in 2 tries.*Puzzle rating: \d+\??\n/s,
  );
});

test('/stats and /leaderboard list those who have solved one', async () => {
  const { chat } = await onDay();
  const { ada, ben, cleo } = chat;
  await solve(chat, ada, await fail(chat, ada));
  await solve(chat, ben);
  await fail(chat, cleo);
  expect(await leaders(chat)).toMatch(
    /Puzzle leaderboard\n`#1` \*\*Ben\*\*: \d+\? · 1 solved\n`#2` \*\*Ada\*\*.*Cleo.*`\/puzzle`/s,
  );
  expect(textOf(await chat.run(cleo, 'stats', { player: ben.id }))).toMatch(
    /^## Ben\n### Puzzles\nSolved: 1 · rating \d+\?\nDaily streak: 1 day · best 1$/,
  );
});

test('a button with nonsense in it changes nothing', async () => {
  const { chat } = await onDay();
  const { ada } = chat;
  const message = await chat.run(ada, 'puzzle');
  const drop = buttonId(message, '1').slice(0, -1);
  const send = async (customId: string) =>
    textOf(await chat.answerTo(chat.clickId(ada, message, customId)));
  for (const id of [`${drop}0`, `${drop}8`, `${drop}x`])
    expect(await send(id)).toBe(textOf(message));
  for (const id of ['/puzzle', '/puzzle:share', '/puzzle:drop:practice:1:0:1:4'])
    expect(await send(id)).toContain('no longer open');
  expect(textOf(await solve(chat, ada))).toContain('1 try');
});

test('a backup carries the rating, the streak, the ranking and a half-solved puzzle', async () => {
  const { chat, env, discord, restart } = await onDay();
  const { ada } = chat;
  await solve(chat, ada);
  discord.skip(DAY);
  const puzzle = await chat.run(ada, 'puzzle');
  const begun = await chat.press(ada, puzzle, columnsOf(puzzle).right[0]);
  const before = [await stats(chat, ada), await leaders(chat)];
  await restart(await movedByBackup(onTestFinished, env));
  expect([await stats(chat, ada), await leaders(chat)]).toEqual(before);
  expect(textOf(await solve(chat, ada, begun))).toContain('Daily streak: 2 days');
});

test('/forget-me removes one puzzler, and /reset all in the server', async () => {
  const { chat, stored } = await onDay();
  const { ada, ben, cleo } = chat;
  await solve(chat, ada);
  const his = await solve(chat, ben);
  await chat.press(ben, await chat.run(ben, 'forget-me'), 'Delete');
  await expect.poll(() => leaders(chat)).not.toContain('Ben');
  expect(textOf(await chat.press(ben, his, 'Share'))).toContain('no longer open');
  await expect.poll(stored).not.toMatch(new RegExp(`${ben.id}|"Ben"`));
  expect(await leaders(chat)).toContain('`#1` **Ada**');

  await chat.press(ada, await chat.run(ada, 'reset', { what: 'records' }), 'Reset');
  expect(await leaders(chat, cleo)).not.toContain('#1');
  expect(await stats(chat, ada)).not.toContain('Puzzles');
  expect(textOf(await chat.run(ada, 'puzzle'))).not.toContain('Solved');
});

test('a server with only puzzles loses them too, a month after the bot is removed', async () => {
  const { chat, stored, discord } = await onDay();
  const guildId = chat.channel.guildId as string;
  await solve(chat, chat.ada);
  await expect.poll(stored).toContain(`server:${guildId}`);
  discord.setBotInServer(guildId, false);
  const aMonthLater = () => {
    discord.skip(31 * DAY);
    return stored();
  };
  await expect.poll(aMonthLater, { interval: 500 }).not.toContain('puzzles:');
});

test('playing only puzzles starts that month again', async () => {
  const { chat, stored, discord } = await onDay();
  const guildId = chat.channel.guildId as string;
  await solve(chat, chat.ada);
  await expect.poll(stored).toContain(`server:${guildId}`);
  discord.setBotInServer(guildId, false);
  discord.skip(2 * DAY);
  await expect.poll(stored, { timeout: 20_000 }).toContain('missingSince');
  await chat.run(chat.ada, 'puzzle');
  expect(await stored()).not.toContain('missingSince');
});
