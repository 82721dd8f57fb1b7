import { expect, test } from 'vitest';
import { runBot } from '../support/bots.ts';
import { dropInTurn, linksFor, PageSocket, pageSettings } from '../support/pages.ts';
import { buttonsOf, textOf } from '../support/reading.ts';
import { hasRedis } from '../support/redis-server.ts';
import type { Defer } from '../support/scratch.ts';
import { chatWithTime, MINUTE } from '../support/time.ts';
import { champion, Night } from '../tournaments/night.ts';

async function onPages(defer: Defer, options = {}, store?: 'redis') {
  const stage = await chatWithTime(defer, { store, env: await pageSettings() });
  const { chat } = stage;
  const board = await chat.startMatch(chat.ada, chat.ben, chat.channel, options);
  const seatOf = async (person = chat.ada, message = board) =>
    PageSocket.open(defer, (await linksFor(chat, person, message))[0] ?? '');
  return { ...stage, board, seatOf };
}

test.concurrent('without PUBLIC_URL, chat offers no page', async (t) => {
  const { chat } = await chatWithTime(t.onTestFinished);
  expect(buttonsOf(await chat.startMatch()).map(({ label }) => label)).not.toContain('Open board');
});

test.concurrent('either player may use either screen at any move, and it counts once', async (t) => {
  const { chat, board, seatOf, pass } = await onPages(t.onTestFinished);
  const [ada, ben] = [await seatOf(), await seatOf(chat.ben)];
  expect([ada.game.you, ben.game.you]).toEqual(['red', 'black']);
  expect(await ben.act('drop', 0, 4)).toContain('not your turn');
  await dropInTurn('12', ada, ben);
  await pass(5000);
  await chat.drop(board, '12');
  await Promise.all([ada.shows('1212'), ben.shows('1212')]);
  await dropInTurn('121', ada, ben);
  expect(ben.game).toMatchObject({
    result: { winner: 'red', how: 'play' },
    ratings: [{ change: 242 }, {}],
  });
  await t.expect.poll(() => chat.read(board)).toContain('wins with four in a row');
  expect(await chat.tally()).toContain('**Ada**: 1 win');
});

test.concurrent('chat catches up with a quick game in few edits, and a slow chat holds no page back', async (t) => {
  const { chat, discord, board, seatOf, settle, pass } = await onPages(t.onTestFinished);
  const [ada, ben] = [await seatOf(), await seatOf(chat.ben)];
  await settle();
  const before = discord.requestCount;
  await dropInTurn('1234567123', ada, ben);
  await pass(5000);
  expect(chat.moves(board)).toBe('1234567123');
  expect(discord.requestCount - before).toBeLessThan(6);

  ben.socket.close();
  await ben.closed;
  let isHeld = false;
  const onHit = () => {
    isHeld = true;
  };
  discord.fault({ path: /messages/, effect: { delayMs: 3000 }, onHit });
  await ada.drop(4);
  const again = await seatOf(chat.ben);
  await ada.until(() => isHeld || discord.skip(500));
  await dropInTurn('56', ada, again);
  expect(chat.moves(board)).toBe('1234567123');
});

test.concurrent('a bank runs from when the page shows the turn, and chat catching up gives nothing back', async (t) => {
  const { chat, discord, seatOf, settle, pass } = await onPages(t.onTestFinished, {
    pace: 'blitz',
  });
  const [ada, ben] = [await seatOf(), await seatOf(chat.ben)];
  await settle();
  await dropInTurn('44', ada, ben);
  // The clock starts again once the store knows that the page was sent the turn.
  await settle();
  const { dueAt = 0 } = ada.game.clock ?? {};
  await pass(10_000);
  expect(ada.game.clock?.dueAt).toBe(dueAt);

  ada.socket.close();
  await ada.closed;
  await pass(20_000);
  const again = await seatOf();
  expect(again.game.clock?.dueAt).toBe(dueAt);
  await pass(dueAt - Date.now() - discord.skippedMs + 1000);
  await ben.until(() => ben.game.result);
  expect(ben.game).toMatchObject({
    result: { winner: 'black', how: 'timeout' },
    ratings: [{}, {}],
  });
});

test.concurrent('a player who has the page open gets no reminder, and one who closed it does', async (t) => {
  const { chat, seatOf, pass } = await onPages(t.onTestFinished, { pace: 'daily' });
  const reminders = () =>
    chat.publicMessages().filter(({ content }) => content.includes('your move'));
  await pass(9 * MINUTE);
  const ada = await seatOf();
  await pass(2 * MINUTE);
  expect(reminders()).toEqual([]);
  await ada.drop(4);
  await pass(11 * MINUTE);
  expect(reminders().map(({ pinged }) => pinged)).toEqual([[chat.ben.id]]);
});

test.concurrent('chat does not lag for a player whose tab is in the background', async (t) => {
  const { chat, board, seatOf, settle, store } = await onPages(t.onTestFinished);
  const [ada, ben] = [await seatOf(), await seatOf(chat.ben)];
  ben.socket.send(JSON.stringify({ type: 'hidden', isHidden: true }));
  await ben.act('hint', 0);
  await settle();
  await ada.drop(4);
  const [wake] = await store.due(Number.MAX_SAFE_INTEGER, 1);
  const [text = ''] = await store.read(wake?.bucket ?? 0, [wake?.key ?? '']);
  expect(Object.keys(JSON.parse(text).page.openUntil)).toEqual([chat.ada.id]);
  await ben.shows('4');
  await t.expect.poll(() => chat.moves(board)).toBe('4');
});

test.concurrent('a move that comes too late is taken back, and a refused rematch says why', async (t) => {
  const { chat, seatOf } = await onPages(t.onTestFinished);
  const [ada, ben] = [await seatOf(), await seatOf(chat.ben)];
  await dropInTurn('44', ada, ben);
  expect(await ada.act('drop', 0, 1)).toContain('no longer possible');
  await ben.act('resign-yes');
  await ada.until(() => ada.game.result);
  let refusal: string | undefined;
  for (let offers = 1; offers < 5 && !refusal; offers++) {
    refusal = await ada.act('rematch');
    if (refusal) break;
    await ben.until(() => ben.all('offer').filter(({ from }) => from).length === offers);
    await ben.act('decline');
  }
  expect(refusal).toMatch(/in \d+ minutes?/);
});

test.concurrent('two tabs show the same, and make one move between them', async (t) => {
  const { seatOf } = await onPages(t.onTestFinished);
  const tabs = [await seatOf(), await seatOf()];
  await Promise.all(tabs.map((tab, at) => tab.act('drop', 0, at + 1)));
  for (const tab of tabs) await tab.until(() => tab.game.moves.length === 1);
  expect(new Set(tabs.map(({ game }) => game.moves)).size).toBe(1);
});

test.concurrent('a rematch is offered, declined, offered again and opens in place', async (t) => {
  const { chat, seatOf } = await onPages(t.onTestFinished);
  const [ada, ben] = [await seatOf(), await seatOf(chat.ben)];
  const offered = (page: PageSocket, from?: string) =>
    page.until(() => page.all('offer').length > 0 && page.all('offer').at(-1)?.from === from);
  await dropInTurn('44', ada, ben);
  await ben.act('resign-yes');
  await ada.until(() => ada.game.result);
  await ada.act('rematch');
  await Promise.all([offered(ada, 'you'), offered(ben, 'them')]);
  await ben.act('decline');
  await Promise.all([offered(ada), offered(ben)]);
  await ben.act('rematch');
  await offered(ada, 'them');
  await ada.act('accept');
  await Promise.all([ada.shows(''), ben.shows('')]);
  expect([ada.game.you, ben.game.you]).toEqual(['black', 'red']);
  // It was sent before the page heard of the new game.
  ada.socket.send(JSON.stringify({ type: 'act', words: ['resign-yes'], timesMoved: 0 }));
  await ada.until(() => ada.all('done').at(-1)?.words);
  await dropInTurn('1212121', ben, ada);
  await t.expect.poll(() => chat.publicText()).toContain(`<@${chat.ben.id}> wins with four`);
  expect(await chat.tally()).toContain('**Ben**: 1 win, 1 loss');
});

test.concurrent('the computer answers, hints and takes back on the page, and a watcher sees no hint', async (t) => {
  const { chat, seatOf } = await onPages(t.onTestFinished);
  const board = await chat.run(chat.ada, 'connect4', { computer: 'easy' });
  const [ada, watcher] = [await seatOf(chat.ada, board), await seatOf(chat.cleo, board)];
  await ada.act('hint', 0);
  await ada.until(() => typeof ada.game.help?.hint === 'object');
  await ada.drop(4);
  await watcher.until(() => watcher.game.moves.length === 2);
  await ada.until(() => ada.game.moves.length === 2);
  await ada.act('undo', ada.game.turn);
  await ada.shows('');
  expect(watcher.texts.join()).not.toContain('hint');
});

test.concurrent("a tournament's page has its bracket and boards, and a player's next game opens in place", async (t) => {
  const { chat, env, stop } = await chatWithTime(t.onTestFinished, { env: await pageSettings() });
  await stop();
  const { ada, ben, cleo } = chat;
  const night = new Night(chat);
  await night.runBot(t.onTestFinished, env);
  const lobby = await night.open([ada, ben, cleo]);
  const open = async (person: typeof ada, at = 0) =>
    PageSocket.open(t.onTestFinished, (await linksFor(chat, person, lobby))[at] ?? '');
  const pages = {
    ada: await open(ada),
    ben: await open(ben),
    cleo: await open(cleo),
    stream: await open(ada, 1),
  };
  await chat.press(ada, lobby, 'Start');
  await Promise.all([pages.ben.shows(''), pages.cleo.shows('')]);
  await dropInTurn('121', pages.ben, pages.cleo);
  await pages.stream.until(() => pages.stream.all('board').at(-1)?.game.moves === '121');
  await dropInTurn('2121', pages.ben, pages.cleo);
  await Promise.all([pages.ben.shows(''), pages.ada.shows('')]);
  await dropInTurn('12121232', pages.ada, pages.ben);
  await night.says(lobby, champion(ben));
  expect(pages.stream.all('tournament').at(-1)?.tournament).toMatchObject({
    standings: [{ name: 'Ada' }, { name: 'Ben' }, { name: 'Cleo' }],
    podium: [[1], [0], [2]],
  });
  expect(textOf(await chat.run(ben, 'stats'))).toContain('2 wins');
});

test.skipIf(!hasRedis).concurrent('two players on two processes hear each other', async (t) => {
  const { chat, env, board, seatOf } = await onPages(t.onTestFinished, {}, 'redis');
  const [link = ''] = await linksFor(chat, chat.ben, board);
  const ada = await seatOf();
  const other = await pageSettings();
  await runBot(t.onTestFinished, { ...env, ...other });
  const ben = await PageSocket.open(
    t.onTestFinished,
    link.replace(env.PUBLIC_URL ?? '', other.PUBLIC_URL),
  );
  await dropInTurn('1212121', ada, ben);
  expect(ben.game.result).toEqual({ winner: 'red', how: 'play' });
});
