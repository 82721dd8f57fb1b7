import WebSocket from 'ws';
import type { FromBot, FromPage, GameSnapshot } from '../../src/web/live/protocol.ts';
import type { Defer } from '../../test/support/scratch.ts';
import { runConcurrently } from '../bot/pacing.ts';
import type { Links } from './bot.ts';

/** Forty moves that make no four, so that every one is an ordinary move. */
export const LONG_GAME = '1324576'.repeat(6).slice(0, 40);
const TIMEOUT_MS = 60_000;

/** A page without a browser. Unlike the tests' own it never polls, which would blur the times. */
export class BarePage {
  game: GameSnapshot | undefined;
  private readonly socket: WebSocket;
  private failure: Error | undefined;
  private check = () => {};

  private constructor(link: string) {
    const { hash, searchParams } = new URL(link);
    const language = searchParams.get('lang') ?? '';
    this.socket = new WebSocket(new URL('live', link).href.replace(/^http/, 'ws'))
      .on('open', () => this.send({ type: 'hello', pass: hash.slice(1), language }))
      .on('message', (data: Buffer) => this.hear(JSON.parse(data.toString())))
      .on('error', (error) => this.fail(error.message))
      .on('close', () => this.fail('its socket closed'));
  }

  static async open(defer: Defer, link: string): Promise<BarePage> {
    const page = new BarePage(link);
    defer(() => page.socket.terminate());
    await page.until(() => true);
    return page;
  }

  act(...words: (string | number)[]): void {
    this.send({ type: 'act', words: words.map(String) });
  }

  drop(column: string | number): void {
    this.act('drop', this.game?.turn ?? 0, column);
  }

  /** One wait at a time. */
  until(passes: (game: GameSnapshot) => boolean): Promise<GameSnapshot> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => this.fail('it was never updated'), TIMEOUT_MS).unref();
      this.check = () => {
        if (this.failure) reject(this.failure);
        else if (this.game && passes(this.game)) resolve(this.game);
        else return;
        clearTimeout(timer);
        this.check = () => {};
      };
      this.check();
    });
  }

  private send(message: FromPage): void {
    this.socket.send(JSON.stringify(message));
  }

  private hear(message: FromBot): void {
    if (message.type === 'game') this.game = message.game;
    if (message.type === 'closed') this.fail(message.because);
    if (message.type === 'done' && message.words) this.fail(message.words);
    this.check();
  }

  private fail(why: string): void {
    this.failure ??= new Error(`A page failed: ${why}`);
    this.check();
  }
}

/** Every page that has one game open: both players', and any watchers'. */
export class Audience {
  private readonly pages: BarePage[];
  private played = 0;
  private lastMove: Promise<unknown> = Promise.resolve();

  private constructor(
    readonly red: BarePage,
    private readonly black: BarePage,
  ) {
    this.pages = [red, black];
  }

  static async seat(defer: Defer, { red, black }: Omit<Links, 'watch'>): Promise<Audience> {
    return new Audience(await BarePage.open(defer, red), await BarePage.open(defer, black));
  }

  addWatchers(defer: Defer, link: string, count: number): Promise<void> {
    return runConcurrently({ count, width: 100 }, async () => {
      this.pages.push(await BarePage.open(defer, link));
    });
  }

  /** Resolves when the last page has the move. It is sent once the last has the one before. */
  move(columns = LONG_GAME): Promise<unknown> {
    const index = this.played++;
    const column = columns[index];
    if (!column) throw new Error('A game has run out of moves');
    this.lastMove = this.lastMove.then(() => {
      const shown = this.pages.map((page) => page.until(({ moves }) => moves.length > index));
      (index % 2 === 0 ? this.red : this.black).drop(column);
      return Promise.all(shown);
    });
    return this.lastMove;
  }
}
