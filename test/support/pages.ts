import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { createServer } from 'node:net';
import { vi } from 'vitest';
import WebSocket from 'ws';
import type { ChatMessage, Person } from '../../src/playground/discord/model.ts';
import type { FromBot, GameSnapshot } from '../../src/web/live/protocol.ts';
import type { Chat } from './chat.ts';
import { buttonsOf } from './reading.ts';
import type { Defer } from './scratch.ts';

/** The settings that turn the board page on, at a free port. */
export async function pageSettings(prefix = '') {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return { PORT: `${port}`, PUBLIC_URL: `http://127.0.0.1:${port}${prefix}` };
}

/** The links that "Open board" gives this person: their seat first, if they have one. */
export async function linksFor(chat: Chat, person: Person, message: ChatMessage) {
  const answer = await chat.press(person, chat.latest(message), 'Open board');
  return buttonsOf(answer).flatMap((button) => ('url' in button ? String(button.url) : []));
}

/** What the page's script does, without a browser. */
export class PageSocket {
  readonly texts: string[] = [];
  readonly closed: Promise<unknown>;

  private constructor(readonly socket: WebSocket) {
    socket.on('message', (data: Buffer) => this.texts.push(data.toString())).on('error', () => {});
    this.closed = new Promise((resolve) => socket.on('close', resolve));
  }

  static async open(defer: Defer, link: string, language = 'en') {
    const page = new PageSocket(new WebSocket(new URL('live', link).href.replace(/^http/, 'ws')));
    defer(() => page.socket.terminate());
    await once(page.socket, 'open');
    page.socket.send(
      JSON.stringify({ type: 'hello', pass: new URL(link).hash.slice(1), language }),
    );
    await page.until(() => page.texts.length > 0);
    return page;
  }

  all<Type extends FromBot['type']>(type: Type) {
    return this.texts
      .map((text) => JSON.parse(text))
      .filter((message) => message.type === type) as (FromBot & { type: Type })[];
  }

  get game() {
    return this.all('game').at(-1)?.game as GameSnapshot;
  }

  until<T>(find: () => T) {
    return vi.waitUntil(find, { timeout: 20_000, interval: 5 });
  }

  shows(moves: string) {
    return this.until(() => this.game?.moves === moves);
  }

  /** Resolves with the words of a refusal, if any. */
  async act(...words: (string | number)[]) {
    const before = this.all('done').length;
    this.socket.send(JSON.stringify({ type: 'act', words: words.map(String) }));
    return (await this.until(() => this.all('done')[before]))?.words;
  }

  async drop(column: number | string) {
    const { turn } = this.game;
    const refusal = await this.act('drop', turn, column);
    if (refusal) throw new Error(refusal);
    await this.until(() => this.game.turn !== turn);
  }
}

/** Plays these columns in turn, each on the page of whoever is to move. */
export async function dropInTurn(columns: string, red: PageSocket, black: PageSocket) {
  for (const column of columns) {
    const moves = red.game.moves + column;
    await (moves.length % 2 === 1 ? red : black).drop(column);
    await Promise.all([red.shows(moves), black.shows(moves)]);
  }
}
