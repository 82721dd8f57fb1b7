import { expect, test } from 'vitest';
import { buttonsOf, textOf } from '../support/reading.ts';
import { MINUTE } from '../support/time.ts';
import { champion, DRAW, Night } from '../tournaments/night.ts';

const arena = { format: 'arena', length: 5 };

test.concurrent('a knockout is seeded by rating, and ends in a podium and a title', async (t) => {
  const { night, chat, discord, ada, ben, cleo } = await Night.start(t.onTestFinished);
  const [dev, eve] = [discord.addPerson('Dev'), discord.addPerson('Eve')];
  await night.win(await chat.startMatch(eve, ada), eve);
  const lobby = await night.begin([ada, ben, cleo, dev, eve]);
  // Three have a bye, and two of them need wait for nobody.
  const [first, second] = [await night.board(lobby, 1), await night.board(lobby, 2)];
  expect([first, second].map((board) => night.playersOf(board))).toEqual([
    [dev, ada],
    [ben, cleo],
  ]);
  await night.says(lobby, '`#2` Ben vs `#3` Cleo\n**Quarter-finals**\n`#4` Dev vs `#5` Ada');
  expect(chat.read(lobby)).toContain('Byes: `#1` Eve, `#2` Ben and `#3` Cleo');

  const done = await night.win(first, ada);
  expect(buttonsOf(done).map(({ label }) => label)).not.toContain('Rematch');
  const third = await night.board(lobby, 3);
  expect(
    night
      .playersOf(third)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(['Ada', 'Eve']);
  await night.says(lobby, '`#1` Eve vs');
  expect(chat.latest(lobby).attachments).toMatchObject([
    { description: 'The bracket of 5 players, by seed. Still in: 1, 2, 3, 5.' },
  ]);
  expect(textOf(await chat.press(ben, lobby, 'Players'))).toContain('~~`#4` Dev~~');

  await Promise.all([night.win(second, cleo), night.win(third, eve)]);
  await night.win(await night.board(lobby, 4), cleo);
  await night.says(lobby, champion(cleo));
  expect(chat.read(lobby)).toContain('🥇 `#3` Cleo\n🥈 `#1` Eve\n🥉 `#2` Ben and `#5` Ada');
  const everything = discord.messages(lobby.id, ada.id);
  expect(everything.map(({ pinged }) => pinged.length)).toEqual([2, 2, 2, 2]);
  expect(textOf(await chat.run(cleo, 'stats'))).toContain('1 title');
  expect(textOf(await chat.run(eve, 'stats'))).not.toContain('title');
  expect(await chat.tally()).toContain('**Cleo**: 2 wins');
  expect(textOf(await chat.run(cleo, 'games'))).toContain('no live games');
  expect(textOf(await night.open([]))).toContain('Players: 0');
});

test.concurrent('a draw is replayed with colours swapped, and two go to the higher seed', async (t) => {
  const { night, ben, cleo } = await Night.start(t.onTestFinished);
  const lobby = await night.begin([ben, cleo]);
  await night.play(await night.board(lobby, 1), DRAW);
  const replay = await night.board(lobby, 2);
  expect(night.playersOf(replay)).toEqual([cleo, ben]);
  await night.play(replay, DRAW);
  await night.says(lobby, champion(ben));
  expect(night.boards(lobby)).toHaveLength(2);
});

test.concurrent('whoever is absent forfeits, and takes no place on the podium', async (t) => {
  const { night, chat, discord, ada, ben, cleo } = await Night.start(t.onTestFinished);
  const dev = discord.addPerson('Dev');
  const lobby = await night.begin([ada, ben, cleo, dev]);
  const boards = [await night.board(lobby, 1), await night.board(lobby, 2)];
  const own = boards.find((board) => night.playersOf(board)[0] === ada) ?? lobby;
  await night.win(own, ada);
  const final = await night.board(lobby, 3, 4 * MINUTE);
  // Ben and Cleo are both away. Cleo went on, and now has the first move to make.
  expect(night.playersOf(final)).toEqual([cleo, ada]);
  await night.says(lobby, champion(ada), 4 * MINUTE);
  expect(chat.read(final)).toContain(`<@${ada.id}> wins by forfeit`);
  expect(chat.read(lobby)).toContain('🥇 `#1` Ada\n🥉 `#4` Dev');
});

test.concurrent('where nobody moves, there is no champion', async (t) => {
  const { night, chat, ben, cleo } = await Night.start(t.onTestFinished);
  const lobbies = [
    await night.begin([ben, cleo]),
    await night.begin([ben, cleo], arena, chat.place('general')),
  ] as const;
  for (const lobby of lobbies) await night.says(lobby, 'no champion', 6 * MINUTE);
  for (const player of [ben, cleo])
    expect(textOf(await chat.run(player, 'stats'))).not.toContain('title');
});

test.concurrent('a removal is called one, and its game counts for nothing', async (t) => {
  const { night, chat, ada, ben, cleo } = await Night.start(t.onTestFinished);
  const lobby = await night.begin([ben, cleo]);
  const board = await night.play(await night.board(lobby, 1), '12');
  expect(textOf(await night.removeFirst(lobby))).toContain('You removed **Ben**');
  await night.says(board, `the organiser removed <@${ben.id}>. It doesn't count`);
  expect((await night.notice(ben)).content).toContain('removed you');
  await night.says(lobby, 'no champion');
  expect(await chat.tally()).toContain('No results yet');
  expect(textOf(await chat.press(ada, lobby, 'Players'))).toContain('Ben (removed)');
});

test.concurrent('an organiser who removes their own opponent gains no title', async (t) => {
  const { night, chat, ada, ben, cleo } = await Night.start(t.onTestFinished);
  const lobby = await night.begin([ben, ada, cleo]);
  await night.win(await night.board(lobby, 1), ada);
  await night.play(await night.board(lobby, 2), '121212');
  const before = textOf(await chat.run(ada, 'stats'));
  const question = await chat.press(ada, await chat.press(ada, lobby, 'Players'), 'Remove');
  expect(textOf(question)).toContain('you give up your own place and the title');
  await chat.press(ada, question, 'Remove');
  await night.says(lobby, 'no champion');
  expect(textOf(await chat.run(ada, 'stats'))).toBe(before);
});

test.concurrent('an organiser who removes themself resigns, as anyone who withdraws', async (t) => {
  const { night, chat, ada, ben } = await Night.start(t.onTestFinished);
  const lobby = await night.begin([ada, ben]);
  const board = await night.play(await night.board(lobby, 1), '12');
  const question = await chat.press(ada, await chat.press(ada, lobby, 'Players'), 'Remove');
  await chat.press(ada, question, 'Withdraw');
  await night.says(board, `<@${ada.id}> resigned`);
  await night.says(lobby, champion(ben));
});

test.concurrent('a cancel ends the games under way as void', async (t) => {
  const { night, chat, ada, ben, cleo } = await Night.start(t.onTestFinished);
  const lobby = await night.begin([ben, cleo]);
  const board = await night.play(await night.board(lobby, 1), '12');
  const question = await chat.press(
    ada,
    await chat.press(ada, lobby, 'Players'),
    'Cancel the tournament',
  );
  await chat.press(ada, question, 'Cancel the tournament');
  await night.says(board, "the tournament was cancelled. It doesn't count");
  await night.pass(4 * MINUTE);
  expect(await chat.tally()).toContain('No results yet');
});

test.concurrent('a finished board offers Withdraw in a knockout, and Pause in an arena', async (t) => {
  const { night, chat, discord, ada, ben, cleo } = await Night.start(t.onTestFinished);
  const knockout = await night.begin([ada, ben, cleo, discord.addPerson('Dev')]);
  const first = await night.board(knockout, 1);
  const [winner, loser] = night.playersOf(first) as [typeof ada, typeof ada];
  const won = await night.win(first, winner);
  await night.says(knockout, 'Under way');
  await night.pass(1000);
  expect(textOf(await chat.press(loser, won, 'Withdraw'))).toContain('no games to come');
  const question = await chat.press(winner, won, 'Withdraw');
  expect(textOf(await chat.press(winner, question, 'Withdraw'))).toContain("You've withdrawn");
  expect(textOf(await chat.press(cleo, knockout, 'Players'))).toContain(
    `${winner.name} (withdrew)`,
  );
  expect(chat.read(won)).toContain('wins with four');

  const general = chat.place('general');
  const standings = await night.begin([ben, cleo], arena, general);
  const over = await night.win(await night.board(standings, 1), ben);
  await night.pass(10_000);
  const answer = await chat.press(cleo, over, 'Pause');
  expect([answer.visibleTo, textOf(answer)]).toEqual([
    cleo.id,
    expect.stringContaining("You're paused"),
  ]);
  await night.pass(MINUTE);
  expect(night.boards(standings)).toHaveLength(1);
  await chat.press(cleo, chat.latest(standings), 'Join');
  await night.until(() =>
    discord.messages(general.id, cleo.id).some((m) => textOf(m).includes("You're in.")),
  );
  await night.board(standings, 2);
});

test.concurrent('an arena pairs again, takes latecomers and pauses, and plays out its last game', async (t) => {
  const { night, chat, ada, ben, cleo } = await Night.start(t.onTestFinished);
  const lobby = await night.begin([ben, cleo], arena);
  const first = await night.board(lobby, 1);
  await chat.press(ada, lobby, 'Join');
  await night.win(first, ben);
  const second = await night.board(lobby, 2);
  expect(night.playersOf(second)).toEqual([ben, ada]);

  await night.says(lobby, '`#1` Ben: 2 points in 1 game');
  for (const player of [ben, cleo]) await chat.press(player, chat.latest(lobby), 'Pause');
  await night.win(second, ada);
  await night.says(lobby, '`#1` Ben (paused): 2 points in 2 games\n`#1` Ada: 2 points in 1 game');
  await night.pass(2.5 * MINUTE);
  expect(night.boards(lobby)).toHaveLength(2);

  await chat.press(cleo, lobby, 'Join');
  const last = await night.board(lobby, 3);
  await night.says(lobby, 'Time is up', 2 * MINUTE);
  expect(textOf(await chat.press(ben, lobby, 'Join'))).toContain('too late');
  await night.win(last, cleo);
  await night.says(lobby, `<@${cleo.id}> and <@${ada.id}> share the title`);
  expect(chat.read(lobby)).toContain('🥇 Ben, Cleo and Ada\n');
  for (const player of [ada, ben, cleo])
    expect(textOf(await chat.run(player, 'stats'))).toContain('1 title');
  expect(chat.read(lobby)).not.toContain('paused');
  expect(night.boards(lobby)).toHaveLength(3);
});

test.concurrent('an arena pauses the absent, and their opponent scores', async (t) => {
  const { night, chat, ben, cleo } = await Night.start(t.onTestFinished);
  const lobby = await night.begin([ben, cleo], { format: 'arena' });
  expect(night.playersOf(await night.board(lobby, 1))).toEqual([cleo, ben]);
  await night.says(lobby, 'Cleo (paused)', 4 * MINUTE);
  expect(chat.read(lobby)).toContain('Ben: 2 points by forfeit');
  await chat.press(cleo, lobby, 'Join');
  await night.win(await night.board(lobby, 2), ben);
  await night.says(lobby, 'Ben: 4 points in 2 games');
});

test.concurrent('a board leads back to its tournament, and comes first in /games', async (t) => {
  const { night, chat, ada, ben } = await Night.start(t.onTestFinished);
  const lobby = await night.begin([ada, ben]);
  expect(textOf(await night.board(lobby, 1))).toMatch(
    new RegExp(`\\[Tournament\\]\\(<.*/${lobby.id}>`),
  );
  expect(textOf(await chat.run(ada, 'games'))).toMatch(/your turn.*Tournament/s);
});
