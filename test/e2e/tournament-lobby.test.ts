import { expect, test } from 'vitest';
import { buttonsOf, rowsOf, textOf } from '../support/reading.ts';
import { MINUTE } from '../support/time.ts';
import { champion, Night } from '../tournaments/night.ts';

const knockout = { format: 'knockout' };

test.concurrent('a lobby is joined, left, started and cancelled by the right people', async (t) => {
  const { night, chat, ada, ben, cleo } = await Night.start(t.onTestFinished);
  const lobby = await night.open([]);
  const says = async (...click: [typeof ada, string]) =>
    textOf(await chat.press(click[0], lobby, click[1]));
  expect(textOf(lobby)).toMatch(/knockout\n-# Organised by Ada · blitz.*Players: 0 of 128/s);
  expect(await says(ben, 'Leave')).toContain("You aren't in");
  expect(await says(ben, 'Join')).toMatch(/Players: 1 of 128\*\*\n- Ben$/);
  expect(await says(ben, 'Join')).toContain("You're in already");
  expect(await says(ada, 'Start')).toContain('needs two players');
  await says(cleo, 'Join');
  expect(await says(ben, 'Leave')).toMatch(/Players: 1 of 128\*\*\n- Cleo$/);
  expect(await says(ben, 'Start')).toContain('Only the organiser');
  expect(await says(ben, 'Cancel')).toContain('Only the organiser');
  expect(textOf(await chat.run(cleo, 'games'))).toContain(lobby.id);

  await says(ben, 'Join');
  await Promise.all([says(ada, 'Start'), says(ada, 'Start')]);
  await night.board(lobby, 1);
  expect(await says(ada, 'Join')).toContain('too late to join');
  expect(await says(ben, 'Leave')).toContain('Withdraw from the tournament?');
  await chat.press(ada, await chat.press(ada, lobby, 'Cancel'), 'Cancel the tournament');
  await night.says(lobby, 'was cancelled');
  expect(buttonsOf(chat.latest(lobby))).toEqual([]);
  expect(await says(ada, 'Join')).toContain('was cancelled');
  expect(night.boards(lobby)).toHaveLength(1);
});

test.concurrent('managers open one a channel, and anyone may once the settings say so', async (t) => {
  const { night, chat, ada, ben, cleo } = await Night.start(t.onTestFinished);
  expect(textOf(await chat.run(ben, 'tournament', knockout))).toContain('Manage Server');
  await chat.run(ada, 'settings', { tournaments: 'anyone' });
  const lobby = await chat.run(ben, 'tournament', { format: 'arena', pace: 'live', length: 10 });
  expect(textOf(lobby)).toContain('Organised by Ben · 10 minutes · 5 minutes a move');

  const second = await chat.run(cleo, 'tournament', knockout);
  expect(second.visibleTo).toBe(cleo.id);
  expect(textOf(second)).toMatch(new RegExp(`has a tournament already.*${lobby.id}`, 's'));
  expect(textOf(await night.open([], {}, chat.place('general')))).toContain('Players: 0');
  // A manager can stand in for the organiser.
  await chat.press(ada, lobby, 'Cancel');
  expect(textOf(await chat.run(cleo, 'tournament', knockout))).toContain('Organised by Cleo');
});

test.concurrent('what cannot work is refused at the start, with the reason', async (t) => {
  const { chat, discord, ada, channel } = await Night.start(t.onTestFinished);
  const refusal = async (where = channel, options = {}) => {
    const answer = await chat.run(ada, 'tournament', { ...knockout, ...options }, where);
    expect(answer.visibleTo).toBe(ada.id);
    return textOf(answer);
  };
  const muted = discord.addChannel({ name: 'muted', forbidsPosts: true });
  const quiet = discord.addChannel({ name: 'a', parentId: channel.id, forbidsThreadPosts: true });
  expect(await refusal(channel, { length: 10 })).toContain('Leave out `length`');
  expect(await refusal(channel, { format: 'arena', pace: 'daily' })).toContain('too short');
  expect(await refusal(chat.place('backstage'))).toContain('**View Channel**');
  expect(await refusal(muted)).toContain('**Send Messages**');
  expect(await refusal(quiet)).toContain('**Send Messages in Threads**');
  expect(await refusal(chat.place('back-room'))).toContain('Mention me here');
});

test.concurrent('boards go in a thread where the bot may make one, else beside the lobby', async (t) => {
  const { night, chat, discord, ben, cleo } = await Night.start(t.onTestFinished);
  const isInThread = async (channel = chat.channel) => {
    const lobby = await night.begin([ben, cleo], {}, channel);
    const board = await night.board(lobby, 1);
    await night.says(lobby, 'Under way');
    expect(board.pinged).toEqual([ben.id, cleo.id]);
    expect(chat.read(lobby).includes(`<#${lobby.id}>`)).toBe(board.channelId === lobby.id);
    return board.channelId !== channel.id;
  };
  expect(await isInThread()).toBe(true);
  expect(await isInThread(discord.addChannel({ name: 'a', forbidsThreads: true }))).toBe(false);
  expect(await isInThread(discord.addChannel({ name: 'b', forbidsThreadPosts: true }))).toBe(false);
  expect(await isInThread(chat.place('side-table'))).toBe(false);
  expect(await isInThread(discord.addChannel({ name: 'news', isAnnouncement: true }))).toBe(true);
  discord.fault({ path: /threads$/, effect: { status: 500 } });
  expect(await isInThread(discord.addChannel({ name: 'c' }))).toBe(true);
  // Discord caps a server's active threads.
  discord.fault({ path: /threads$/, effect: { status: 400, code: 160_006 } });
  expect(await isInThread(chat.place('general'))).toBe(false);
});

test.concurrent('without Attach Files a knockout is played to its end in text', async (t) => {
  const { night, chat, discord, ben, cleo } = await Night.start(t.onTestFinished);
  const lobby = await night.begin([ben, cleo], {}, chat.place('text-only'));
  await night.says(lobby, '`#1` Ben vs `#2` Cleo');
  discord.expireTokens();
  await night.win(await night.board(lobby, 1), cleo);
  await night.says(lobby, champion(cleo));
  expect(chat.latest(lobby).attachments).toEqual([]);
});

test.concurrent('a start time starts it, and a lobby that cannot start closes', async (t) => {
  const { night, chat, discord, ben, cleo } = await Night.start(t.onTestFinished);
  const lobby = await night.open([ben, cleo], { start: 20 });
  const lonely = await night.open([ben], { start: 10 }, chat.place('general'));
  const unstarted = await night.open([ben, cleo], {}, discord.addChannel({ name: 'c' }));
  await night.pass(19 * MINUTE);
  for (const player of [ben, cleo]) await chat.press(player, chat.latest(lobby), 'Check in');
  expect(chat.read(lobby)).toContain('Starts <t:');
  expect(chat.read(lonely)).toContain('too few players came');
  await night.win(await night.board(lobby, 1, 1.5 * MINUTE), ben);
  await night.says(lobby, champion(ben));
  await night.says(unstarted, 'closed before it could start', 101 * MINUTE);
});

test.concurrent('someone who is removed from the lobby stays out', async (t) => {
  const { night, chat, ada, ben, cleo } = await Night.start(t.onTestFinished);
  const lobby = await night.open([ben, cleo]);
  expect(buttonsOf(await chat.press(cleo, lobby, 'Players'))).toEqual([]);
  const question = await chat.press(ada, await chat.press(ada, lobby, 'Players'), 'Remove');
  expect(textOf(question)).toContain('Remove **Ben**?');
  const players = await chat.press(ada, question, 'Back');
  expect(textOf(players)).toContain('2 players');
  expect(textOf(await night.removeFirst(lobby))).toContain('You removed **Ben**');
  expect(textOf(await night.notice(ben))).toContain('removed you');
  // An older list still offers to remove him, and is brought up to date.
  expect(textOf(await chat.press(ada, players, 'Remove'))).toContain('1 player\n');
  await night.says(lobby, 'Players: 1 of 128**\n- Cleo');
  expect(textOf(await chat.press(ben, lobby, 'Join'))).toContain('took you out');
});

test.concurrent('128 join at once, the 129th is told, and a cancel stops the boards', async (t) => {
  const { night, chat, discord, ada, ben } = await Night.start(t.onTestFinished);
  const lobby = await night.open([]);
  const crowd = Array.from({ length: 128 }, () => discord.addPerson('*_'.repeat(16)));
  for (let at = 0; at < 128; at += 16)
    await Promise.all(crowd.slice(at, at + 16).map((one) => chat.press(one, lobby, 'Join')));
  await night.says(lobby, 'Players: 128 of 128**');
  expect(textOf(await chat.press(ben, lobby, 'Join'))).toContain('full, with 128 players');

  const first = await chat.press(ada, lobby, 'Players');
  const second = await chat.press(ada, first, 'Next');
  expect(second.id).toBe(first.id);
  expect(textOf(second)).toContain('Page 2 of 13');
  expect(rowsOf(second)).toEqual([['Previous', 'Next', 'Cancel the tournament']]);

  await chat.press(ada, lobby, 'Start');
  await night.says(lobby, 'And 54 more');
  await night.board(lobby, 2);
  const question = await chat.press(ada, second, 'Cancel the tournament');
  expect(textOf(question)).toContain('Cancel the tournament for everyone?');
  expect(chat.read(lobby)).toContain('Under way');
  expect(textOf(await chat.press(ada, question, 'Cancel the tournament'))).toContain(
    'was cancelled',
  );
  await night.says(lobby, 'was cancelled');
  await night.pass(2000);
  const posted = night.boards(lobby).length;
  await night.pass(45_000);
  const told = chat.publicMessages().filter((message) => textOf(message).includes('you joined'));
  expect(new Set(told.flatMap(({ pinged }) => pinged)).size).toBe(128);
  expect(posted).toBeLessThan(30);
  expect(night.boards(lobby)).toHaveLength(posted);
});

test.concurrent('cancelling a lobby that others have joined asks first, and tells them', async (t) => {
  const { night, chat, ada, ben, cleo } = await Night.start(t.onTestFinished);
  const lobby = await night.open([ada, ben, cleo]);
  const question = await chat.press(ada, lobby, 'Cancel');
  expect(question.visibleTo).toBe(ada.id);
  expect(textOf(await chat.press(ada, question, 'Back'))).toContain('goes on');
  expect(chat.read(lobby)).toContain('Players: 3');
  await chat.press(ada, await chat.press(ada, lobby, 'Cancel'), 'Cancel the tournament');
  const notice = await night.notice(ben);
  expect(notice.pinged).toEqual([ben.id, cleo.id]);
  expect(notice.content).toContain('was cancelled');
});
