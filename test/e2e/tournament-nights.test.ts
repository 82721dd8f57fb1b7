import { expect, test } from 'vitest';
import type { ChatMessage, Person } from '../../src/playground/discord/model.ts';
import { buttonsOf, movesOf, textOf } from '../support/reading.ts';
import { DAY, MINUTE } from '../support/time.ts';
import { champion, Night } from '../tournaments/night.ts';

test.concurrent('a knockout plays a pair from one opening, on its clock, and says what settled it', async (t) => {
  const { night, chat, ada, ben, cleo } = await Night.start(t.onTestFinished);
  const options = { format: 'knockout', name: '*Friday*  @everyone', clock: '1+0' };
  const lobby = await chat.run(ada, 'tournament', options);
  expect(textOf(lobby)).toMatch(
    /^### \\\*Friday\\\* \\@everyone\n.*1 minute.*each opponent twice/s,
  );
  for (const player of [ben, cleo]) await chat.press(player, lobby, 'Join');
  await chat.press(ada, lobby, 'Start');

  const boards: ChatMessage[] = [];
  for (const [at, loser] of [ben, cleo, ben, ben].entries()) {
    const board = await night.board(lobby, at + 1);
    boards.push(board);
    if (at === 1) {
      await night.says(lobby, '**Final**\n`#1` Ben vs `#2` Cleo · 0–1');
      const myGame = async () => textOf(await chat.press(ben, chat.latest(lobby), 'My game'));
      await t.expect.poll(myGame).toContain(board.id);
      expect(await myGame()).not.toContain('Back to the game');
    }
    await night.lose(board, loser);
  }
  const openings = boards.map(movesOf);
  expect(openings.map((moves) => moves?.length)).toEqual([3, 3, 3, 3]);
  expect(openings.map((moves) => openings.indexOf(moves))).toEqual([0, 0, 2, 2]);
  expect(boards.map((board) => night.playersOf(board)[0])).toEqual([cleo, ben, cleo, ben]);
  expect(textOf(boards[1] ?? lobby)).toMatch(/\*\*Final\*\*.*Game 2 of 2.*1:00/s);

  await night.says(lobby, '`#2` Cleo beat `#1` Ben 3–1, after a tie-break');
  const news = await night.posted(`🏆 **\\*Friday\\* \\@everyone**: ${champion(cleo)}`);
  expect(news.pinged).toEqual([cleo.id]);
  expect(buttonsOf(news).map(({ label }) => label)).toEqual(['Download']);
});

test.concurrent('a host’s night calls its players, pairs those who check in, and crowns one', async (t) => {
  const { night, chat, discord, ada, ben, cleo } = await Night.start(t.onTestFinished);
  const [dev, eve] = [discord.addPerson('Dev'), discord.addPerson('Eve')];
  const role = (name: string) => discord.roles.named(name).id;
  const roles = {
    host_role: role('Hosts'),
    event_role: role('Game night'),
    champion_role: role('Champion'),
  };
  await chat.run(ada, 'settings', roles);
  discord.roles.give(ben.id, roles.host_role);
  const lobby = await chat.run(ben, 'tournament', { format: 'knockout', games: 1, start: 60 });
  for (const player of [ben, cleo, dev]) await chat.press(player, lobby, 'Join');
  await chat.clickId(eve, lobby, buttonsOf(lobby).at(-1)?.custom_id ?? '').answered;
  // It does not hold the channel yet, and a host can stand in for another organiser.
  const other = await night.open([]);
  expect(textOf(await chat.press(ben, other, 'Cancel'))).toContain('was cancelled');

  const call = await night.posted('Press **Check in**', 51 * MINUTE);
  expect(call.pinged.toSorted()).toEqual([ben, cleo, dev, eve].map(({ id }) => id).sort());
  expect(textOf(await night.open([]))).toContain('has a tournament already');
  for (const player of [cleo, eve])
    expect(textOf(await chat.press(player, call, 'Check in'))).toContain("You're in");
  await night.says(lobby, '- Ben\n- Cleo ✅\n- Dev\n- Eve ✅');
  const board = await night.board(lobby, 1, 11 * MINUTE);
  expect(night.playersOf(board)).toEqual([cleo, eve]);
  await night.win(board, eve);
  const isChampion = ({ id }: Person) =>
    discord.roles.heldBy(chat.channel.guildId ?? '', id).includes(roles.champion_role);
  await night.until(() => isChampion(eve));

  await night.win(await night.board(await night.begin([cleo, eve]), 1), cleo);
  await night.until(() => isChampion(cleo) && !isChampion(eve));
  // Where anyone may open one, theirs pings no role and wins none.
  await chat.run(ada, 'settings', { tournaments: 'anyone' });
  const own = await chat.run(dev, 'tournament', { format: 'knockout', games: 1, start: 1 });
  for (const player of [dev, ben]) await chat.press(player, own, 'Join');
  await night.win(await night.board(own, 1, 2 * MINUTE), dev);
  await night.posted(champion(dev));
  await night.pass(MINUTE);
  expect([isChampion(dev), isChampion(cleo)]).toEqual([false, true]);
  const since = chat.publicMessages().filter(({ id }) => BigInt(id) > BigInt(own.id));
  expect(since.flatMap(({ pinged }) => pinged)).not.toContain(eve.id);
});

test.concurrent('a league is played at its players’ pace, beside a knockout, until it closes', async (t) => {
  const { night, chat, ada, ben, cleo } = await Night.start(t.onTestFinished);
  const lobby = await night.begin([ada, ben, cleo], { format: 'league', days: 2 });
  const begun = await night.posted('has begun');
  expect(begun.pinged).toHaveLength(3);
  expect(textOf(await night.open([]))).toContain('Players: 0 of 128');

  const list = await chat.press(ben, begun, 'My game');
  expect(textOf(list)).toMatch(/Still to play.*Ada.*Cleo/s);
  expect(textOf(await chat.press(ben, list, 'Play'))).toContain("I've pinged **Ada**");
  const offer = await night.posted('**Ben** is ready');
  expect([offer.pinged, night.boards(lobby)]).toEqual([[ada.id], []]);
  await chat.press(ada, offer, 'Play');
  await night.win(await night.board(lobby, 1), ben);
  await night.says(lobby, '# A B C\nA \\ 2 ·\nB 0 \\ ·\nC · · \\');
  expect(chat.read(lobby)).toContain('`#1 A` Ben: 2 points in 1 game');
  expect(textOf(await chat.press(ada, offer, 'Play'))).toContain('no game to start');
  await night.posted(champion(ben), 2 * DAY);
});

test.concurrent('a ruling asks first, tells everyone why, and takes the rating back', async (t) => {
  const { night, chat, discord, ada, ben, cleo } = await Night.start(t.onTestFinished);
  const dev = discord.addPerson('Dev');
  const lobby = await night.begin([ada, ben, cleo], { format: 'knockout' });
  await night.says(lobby, 'Bye: `#1` Ada');
  const first = await night.win(await night.board(lobby, 1), ben);
  const final = await night.board(lobby, 2);
  const rule = (by: Person, decision: string, player: Person, more = {}) =>
    chat.run(by, 'ruling', { decision, player: player.id, reason: '# No <@1> [a](b)', ...more });
  expect(textOf(await rule(ada, 'void', ben))).toContain('a game of your own');
  expect(textOf(await rule(ada, 'award', cleo))).toContain('a game of your own');
  expect(textOf(await rule(dev, 'award', cleo))).toContain('Only the organiser');
  expect(textOf(await rule(ada, 'void', ben, { game: 9 }))).toContain('no such game');
  expect(textOf(await rule(ada, 'void', cleo, { reason: '...' }))).toContain('in words');

  const hosts = discord.roles.named('Hosts').id;
  await chat.run(ada, 'settings', { host_role: hosts });
  discord.roles.give(dev.id, hosts);
  const question = await rule(dev, 'award', cleo);
  expect(question.visibleTo).toBe(dev.id);
  expect(textOf(await chat.run(ben, 'stats'))).toContain('1 win');
  expect(textOf(await chat.press(dev, question, 'Make the ruling'))).toContain('stands');
  const words = 'Dev awarded game 1 (Ben vs Cleo) to Cleo. Reason: \\# No \\<\\@1\\> \\[a\\](b)';
  expect((await night.posted(`⚖️ ${words}`)).pinged).toHaveLength(3);
  await night.says(final, "stopped by the organiser's ruling");
  await night.says(lobby, '`#3` Cleo beat `#2` Ben 1–0, after a ruling');
  expect(night.playersOf(await night.board(lobby, 3))).toEqual([ada, cleo]);
  expect(textOf(await chat.press(ben, chat.latest(lobby), 'Games'))).toContain(words);
  await night.until(() => !chat.read(first).includes('(+'));
  for (const player of [ben, cleo]) {
    const stats = textOf(await chat.run(player, 'stats'));
    expect(stats).toContain('0 wins, 0 losses, 0 ties\nRating: 1500');
    expect(stats).not.toMatch(/1 (win|loss)/);
  }

  await chat.press(dev, await chat.run(dev, 'forget-me'), 'Delete');
  await night.says(lobby, 'A former player awarded game 1 (Ben vs Cleo) to Cleo. Reason: …');
});
