import { expect, onTestFinished, test } from 'vitest';
import { BALANCED_OPENINGS } from '../../src/games/connect4/openings.ts';
import type { ChatMessage } from '../../src/playground/discord/model.ts';
import { runBot } from '../support/bots.ts';
import type { Chat } from '../support/chat.ts';
import { dropInTurn, linksFor, PageSocket, pageSettings } from '../support/pages.ts';
import { movesOf, rowsOf, textOf } from '../support/reading.ts';
import { chatWithTime, TURN } from '../support/time.ts';

const RED_WINS = '1212121';
const PAUSE = 3000;

const newest = (chat: Chat, channel = chat.channel) =>
  chat.publicMessages(channel).at(-1) as ChatMessage;

test('each player has one opening as red, and each game is rated and kept once', async () => {
  const { chat, pass } = await chatWithTime(onTestFinished);
  const { ada, ben } = chat;
  const challenge = await chat.run(ada, 'connect4', {
    opponent: ben.id,
    games: 2,
    clock: '10 + 5',
  });
  expect(textOf(challenge)).toMatch(
    /A match of 2 games, from balanced openings.*Ada has red · blitz: 10 minutes each, plus 5 seconds/s,
  );
  const first = await chat.press(ben, challenge, 'Accept');
  const opening = movesOf(first);
  expect(BALANCED_OPENINGS).toContain(opening);
  expect(textOf(first)).toMatch(
    new RegExp(`Game 1 of 2 · Ada 0–0 Ben.*<@${ben.id}>, your turn`, 's'),
  );
  await chat.resign(ben, await chat.drop(first, '17'));
  await pass(PAUSE);
  expect(chat.read(first)).toMatch(/Ada 1–0 Ben.*Game 2 is next/s);
  expect(rowsOf(chat.latest(first))).toEqual([['Review', 'Describe']]);

  const second = newest(chat);
  expect(second.pinged).toEqual(expect.arrayContaining([ada.id, ben.id]));
  expect(movesOf(second)).toBe(opening);
  expect(textOf(second)).toMatch(/Game 2 of 2 · Ben 0–1 Ada.*10:00/s);
  await chat.resign(ben, await chat.drop(second, '17', ben, ada));
  await pass(PAUSE);
  expect(chat.read(second)).toMatch(/Ben 0–2 Ada.*Ada's rating.*Ada wins the match!/s);
  expect(newest(chat).id).toBe(second.id);
  expect(await chat.tally()).toMatch(/Ada\S*: 2 wins/);
  expect(textOf(await chat.run(ben, 'games', { player: ada.id })).match(/Ben/g)).toHaveLength(2);
  expect(textOf(await chat.press(ben, chat.latest(second), 'Rematch'))).toContain(
    'A match of 2 games',
  );
});

test('a restart between two games brings the next one once', async () => {
  const { chat, env, stop } = await chatWithTime(onTestFinished);
  const first = await chat.drop(
    await chat.startMatch(chat.ada, chat.ben, chat.channel, { games: 6, opening: 'empty' }),
    RED_WINS,
  );
  await stop();
  chat.discord.skip(PAUSE);
  await runBot(onTestFinished, env);
  await expect.poll(() => textOf(newest(chat))).toContain('Game 2 of 6');
  expect(chat.publicMessages()).toEqual([chat.latest(first), newest(chat)]);
});

test('someone who walks away loses one game, and the match stops', async () => {
  const { chat, pass } = await chatWithTime(onTestFinished);
  await chat.drop(await chat.startMatch(chat.ada, chat.ben, chat.channel, { games: 6 }), '17');
  for (let turn = 0; turn < 4; turn++) await pass(TURN);
  expect(chat.publicMessages()).toHaveLength(2);
  expect(textOf(newest(chat))).toMatch(
    /Game 2 of 6 · Ben 0–1 Ada.*Game aborted.*match stops here/s,
  );
  expect(await chat.tally()).toMatch(/Ben\S*: 0 wins, 1 loss\b/);
});

test('where the bot cannot post, the last click brings the next daily game', async () => {
  const { chat, pass } = await chatWithTime(onTestFinished);
  const dm = chat.place('Ada and Ben');
  const options = { games: 2, opening: 'empty', pace: 'daily' };
  const board = await chat.drop(await chat.startMatch(chat.ada, chat.ben, dm, options), '121212');
  await pass(12 * TURN);
  await chat.drop(board, '1');
  await pass(PAUSE);
  expect(textOf(newest(chat, dm))).toContain('Game 2 of 2');
});

test('no game follows for someone who is forgotten', async () => {
  const { chat, pass } = await chatWithTime(onTestFinished);
  const board = await chat.drop(
    await chat.startMatch(chat.ada, chat.ben, chat.channel, { games: 2 }),
    '17',
  );
  const question = await chat.run(chat.ben, 'forget-me');
  await chat.press(
    chat.ben,
    question,
    rowsOf(question)[0]?.find((label) => /Delete/.test(label ?? '')) ?? '',
  );
  await pass(PAUSE);
  await pass(PAUSE);
  expect(chat.read(board)).toContain('the other player left');
  expect(chat.publicText()).not.toContain('Game 2');
});

test("players' and watchers' pages move on to the next game in place", async () => {
  const { chat, settle, pass } = await chatWithTime(onTestFinished, { env: await pageSettings() });
  const board = await chat.startMatch(chat.ada, chat.ben, chat.channel, {
    games: 2,
    opening: 'empty',
  });
  const links = [
    ...(await linksFor(chat, chat.ada, board)),
    ...(await linksFor(chat, chat.ben, board)),
  ];
  const [ada, watcher, ben] = (await Promise.all(
    links.slice(0, 3).map((link) => PageSocket.open(onTestFinished, link)),
  )) as [PageSocket, PageSocket, PageSocket];
  await settle();
  await dropInTurn(RED_WINS, ada, ben);
  expect(ada.game.standing).toEqual({ type: 'goesOn', next: 2 });
  expect(await ada.act('rematch')).toContain('Finish this game first');
  await watcher.shows(RED_WINS);
  await pass(PAUSE);
  for (const page of [ada, ben, watcher]) {
    await page.shows('');
    expect(page.game.leg).toEqual({ number: 2, of: 2, points: { red: 0, black: 1 } });
  }
  await dropInTurn(RED_WINS, ben, ada);
  await watcher.shows(RED_WINS);
  expect(watcher.game.standing).toEqual({ type: 'level' });
});

test('with no first, red goes to whoever had black in their last game', async () => {
  const { chat } = await chatWithTime(onTestFinished);
  const { ada, ben, cleo } = chat;
  const redOn = (board: ChatMessage) => /<@(\d+)>, your turn/.exec(textOf(board))?.[1];
  const play = async (options: Record<string, string>, guest = ben) =>
    chat.press(guest, await chat.run(ada, 'connect4', options), 'Accept');
  const first = await play({ opponent: ben.id });
  expect(redOn(first)).toBe(ada.id);
  await chat.drop(first, RED_WINS);
  expect(redOn(await play({}))).toBe(ben.id);
  expect(redOn(await play({}, cleo))).toBe(ada.id);
  expect(redOn(await play({ opponent: ben.id, first: 'me' }))).toBe(ada.id);
  const challenge = await chat.run(ada, 'connect4', { opponent: ben.id });
  expect(textOf(challenge)).toContain('Ben goes first');
  await chat.drop(await chat.press(ben, challenge, 'Accept'), RED_WINS, ben, ada);
  expect(redOn(await play({ opponent: ben.id }))).toBe(ada.id);
});

test('a bad option gets a private answer with the right form', async () => {
  const { chat } = await chatWithTime(onTestFinished);
  const cases: [Record<string, string | number | boolean>, string][] = [
    [{ games: 3 }, '`games: 2`, `games: 4` or `games: 6`'],
    [{ clock: '@everyone' }, '`3+2` or `10+0`. It takes 1 to 30 minutes, and up to 60 seconds'],
    [{ clock: '3+2', pace: 'daily' }, 'Leave out either `pace` or `clock`'],
    [{ private: true, opponent: chat.ben.id }, 'with no `opponent`'],
  ];
  for (const [options, form] of cases)
    expect(textOf(await chat.run(chat.ada, 'connect4', options))).toContain(form);
  expect(chat.publicMessages()).toEqual([]);
});
