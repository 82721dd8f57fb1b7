import { once } from 'node:events';
import { expect, test } from 'vitest';
import WebSocket from 'ws';
import { MOST_PAGES, RATE } from '../../src/web/live/live.ts';
import { SOCKET_LIMITS } from '../../src/web/live/sockets.ts';
import { setStage, spawnBot } from '../support/bots.ts';
import { dropInTurn, linksFor, PageSocket, pageSettings } from '../support/pages.ts';
import type { Defer } from '../support/scratch.ts';
import { chatWithTime, DAY } from '../support/time.ts';

async function withLinks(defer: Defer, prefix = '') {
  const stage = await chatWithTime(defer, { env: await pageSettings(prefix) });
  const { chat } = stage;
  const board = await chat.startMatch(chat.ada, chat.ben, chat.channel, { pace: 'daily' });
  const [seat = '', watch = ''] = await linksFor(chat, chat.ada, board);
  return { ...stage, board, seat, watch, open: (link: string) => PageSocket.open(defer, link) };
}

const whyClosed = (page: PageSocket) => page.all('closed')[0]?.because;

test.concurrent('only a player gets a seat, privately, and a watcher cannot move', async (t) => {
  const { chat, board, watch, open } = await withLinks(t.onTestFinished);
  expect(await linksFor(chat, chat.cleo, board)).toEqual([watch]);
  expect(JSON.stringify(chat.publicMessages())).not.toContain('/play');
  const watcher = await open(watch);
  expect(watcher.game.you).toBeUndefined();
  watcher.socket.send(JSON.stringify({ type: 'act', words: ['drop', '0', '4'] }));
  await watcher.closed;
  expect((await open(watch)).game.moves).toBe('');
});

test.concurrent('a page is sent no id, token or document', async (t) => {
  const { chat, board, seat, watch, open } = await withLinks(t.onTestFinished);
  const pages = [await open(seat), await open(watch)];
  await chat.drop(board, '1212121');
  for (const page of pages) {
    await page.shows('1212121');
    expect(page.texts.join()).not.toMatch(/\d{17}|token|chat|place/);
  }
});

test.concurrent('a link that is altered, made up or expired opens nothing', async (t) => {
  const { chat, discord, seat, watch, open } = await withLinks(t.onTestFinished);
  const [address, pass = ''] = seat.split('#');
  const [body = '', signature] = pass.split('.');
  const asBen = Buffer.from(
    Buffer.from(body, 'base64url').toString().replace(chat.ada.id, chat.ben.id),
  ).toString('base64url');
  for (const wrong of [
    `${asBen}.${signature}`,
    body,
    `${body}.`,
    `${pass}.x`,
    pass.slice(0, -1),
    'é'.repeat(pass.length),
    '',
  ])
    expect(whyClosed(await open(`${address}#${wrong}`))).toBe('expired');
  const opened = await open(seat);
  discord.skip(2 * DAY + 1000);
  opened.socket.send(JSON.stringify({ type: 'act', words: ['resign-yes'] }));
  await opened.closed;
  expect([whyClosed(opened), whyClosed(await open(seat)), whyClosed(await open(watch))]).toEqual([
    'expired',
    'expired',
    undefined,
  ]);
});

test.concurrent('/forget-me ends a seat, open or not, and takes the name off the page', async (t) => {
  const { chat, seat, watch, open, store } = await withLinks(t.onTestFinished);
  const [page, watcher] = [await open(seat), await open(watch)];
  await chat.press(chat.ada, await chat.run(chat.ada, 'forget-me'), 'Delete');
  await page.until(() => whyClosed(page) === 'expired');
  await watcher.until(() => watcher.game.red.name === undefined);
  expect(whyClosed(await open(seat))).toBe('expired');
  for await (const { key, text } of store.documents())
    if (key.startsWith('game:')) expect(text).not.toContain(chat.ada.id);
});

test.concurrent('too large, too fast, too many or nonsense is cut off, and the game goes on', async (t) => {
  const { seat, open } = await withLinks(t.onTestFinished);
  const flood = Array<string>(RATE.messages).fill(
    JSON.stringify({ type: 'act', words: ['drop', '9', '4'] }),
  );
  for (const messages of [['x'.repeat(SOCKET_LIMITS.messageBytes + 1)], ['{'], ['null'], flood]) {
    const page = await open(seat);
    for (const message of messages) page.socket.send(message);
    await page.closed;
  }
  const tabs = [];
  while (tabs.length < MOST_PAGES.ofOnePlayer) tabs.push(await open(seat));
  expect(whyClosed(await open(seat))).toBe('full');
  await tabs[0]?.drop(4);
});

test.concurrent('under a path prefix, kept by the proxy or not, with a strict policy', async (t) => {
  const { env, seat, open } = await withLinks(t.onTestFinished, '/games/fours');
  expect((await open(seat)).game.you).toBe('red');
  for (const base of [env.PUBLIC_URL, `http://127.0.0.1:${env.PORT}`]) {
    const response = await fetch(`${base}/play`);
    expect(response.headers.get('content-security-policy')).toMatch(
      /^default-src 'none'; script-src 'self'/,
    );
    const addresses = [...(await response.text()).matchAll(/(?:src|href)="(assets[^"]+)"/g)];
    expect(addresses).toHaveLength(2);
    for (const [, address] of addresses)
      expect((await fetch(`${base}/${address}`)).status).toBe(200);
    expect((await fetch(`${base}/assets/..%2F..%2Fpackage.json`)).status).toBe(404);
    const words = await fetch(`${base}/words?for=xx,pt-PT`);
    expect(words.headers.get('content-encoding')).toBe('gzip');
    expect(await words.json()).toMatchObject({
      language: 'pt-BR',
    });
  }
  const stray = new WebSocket(`ws://127.0.0.1:${env.PORT}/elsewhere`);
  await expect(once(stray, 'open')).rejects.toThrow();
});

test.concurrent('through kill -9 a link still works, no move or time is lost, and no log has the pass', async (t) => {
  const stage = await setStage(t.onTestFinished);
  const { chat } = stage;
  const env = { ...stage.env, ...(await pageSettings()), LOG_LEVEL: 'debug' };
  const first = await spawnBot(t.onTestFinished, env);
  const board = await chat.startMatch(chat.ada, chat.ben, chat.channel, { pace: 'blitz' });
  const links = [
    (await linksFor(chat, chat.ada, board))[0] ?? '',
    (await linksFor(chat, chat.ben, board))[0] ?? '',
  ];
  const openBoth = async () =>
    (await Promise.all(links.map((link) => PageSocket.open(t.onTestFinished, link)))) as [
      PageSocket,
      PageSocket,
    ];
  const before = await openBoth();
  await dropInTurn('1212', ...before);
  await first.kill();
  const second = await spawnBot(t.onTestFinished, env);
  const upAt = Date.now();
  const [ada, ben] = await openBoth();
  await dropInTurn('1', ada, ben);
  const spent = (before[0].game.clock?.ms.red ?? 0) + 2000 - (ada.game.clock?.ms.red ?? 0);
  expect(spent).toBeLessThanOrEqual(Date.now() - upAt + 1000);
  await dropInTurn('21', ada, ben);
  await t.expect.poll(() => chat.read(board)).toContain('wins');
  for (const link of links)
    expect(first.output + second.output).not.toContain(link.split('.').at(-1));
});
