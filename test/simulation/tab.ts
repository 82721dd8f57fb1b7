import type { Visit } from '../../src/web/live/live.ts';
import type { Pass } from '../../src/web/live/passes.ts';
import type { FromBot, FromPage, GameSnapshot } from '../../src/web/live/protocol.ts';
import type { Auditor } from './auditor.ts';
import type { BotProcess } from './bot-process.ts';
import type { Chance } from './chance.ts';
import type { World } from './world.ts';

export function passIn(button: object) {
  return /\/play\?.*#(.+)/.exec((button as { url?: string }).url ?? '')?.[1];
}

interface Line {
  readonly process: BotProcess;
  readonly visit: Visit;
  /** The same both ways and for every message, so that they keep their order. */
  readonly delayMs: number;
}

/** One open page. Like the real one, it reconnects by itself, to any process that lives. */
export class Tab {
  game: GameSnapshot | undefined;
  /** The numbers of a tournament's games under way. */
  liveBoards: readonly number[] | undefined;
  offerFrom: 'you' | 'them' | undefined;
  isClosed = false;
  pass: Pass;
  private line: Line | undefined;
  private timesMoved = 0;

  constructor(
    private readonly world: World,
    private readonly auditor: Auditor,
    private readonly chance: Chance,
    public written: string,
    process?: BotProcess,
  ) {
    this.pass = world.passes.read(written) as Pass;
    this.connect(process);
  }

  get isOnline() {
    return this.line !== undefined;
  }

  get isToMove() {
    const { you, moves = '', result } = this.game ?? {};
    return !result && you === (moves.length % 2 === 0 ? 'red' : 'black');
  }

  tap(...asked: (string | number)[]) {
    const { userId = '', gameId } = this.pass;
    const words = asked.map(String);
    this.auditor.noteTap(userId, gameId, this.game?.moves ?? '', words);
    this.send({ type: 'act', words, timesMoved: this.timesMoved });
  }

  drop(column: number) {
    this.tap('drop', this.game?.turn ?? 0, column);
  }

  /** It comes back after `awayMs`. The bot, which goes on sending, finds out after `unnoticedMs`. */
  loseLine(awayMs: number, unnoticedMs = 0) {
    const { line } = this;
    const { time } = this.world;
    this.line = undefined;
    if (line)
      time.after(line.delayMs + unnoticedMs, () => line.process.isAlive && line.visit.end());
    if (!this.isClosed) time.after(awayMs, () => this.connect());
  }

  close() {
    this.isClosed = true;
    this.loseLine(0);
  }

  private connect(process = this.chance.pick(this.world.processes)) {
    if (this.isClosed || this.line) return;
    if (!process?.live) return this.loseLine(this.chance.between(250, 1500));
    const { time, passes } = this.world;
    const delayMs = this.chance.between(1, 60);
    const arrive = (call: () => void) => time.after(delayMs, () => this.line === line && call());
    const cut = () => arrive(() => this.loseLine(this.chance.between(125, 375)));
    // What the bot takes the page to be showing, which is ahead of what it shows.
    let sentAbout = this.pass;
    const visit = process.live.visit({
      send: (text) => {
        if (!process.isAlive) return;
        const message: FromBot = JSON.parse(text);
        this.auditor.pages.checkSent(sentAbout, message);
        if (message.type === 'moved') sentAbout = passes.read(message.pass) as Pass;
        arrive(() => this.hear(message));
      },
      close: cut,
    });
    const line = { process, visit, delayMs };
    this.line = line;
    this.timesMoved = 0;
    process.lines.add(cut);
    this.send({ type: 'hello', pass: this.written, language: 'en' });
  }

  private send(message: FromPage) {
    const { line } = this;
    if (!line) return;
    const receive = () => line.process.isAlive && line.visit.receive(JSON.stringify(message));
    this.world.time.after(line.delayMs, receive);
  }

  private hear(message: FromBot) {
    if (message.type === 'game') this.game = message.game;
    if (message.type === 'tournament') this.liveBoards = message.tournament.live;
    if (message.type === 'offer') this.offerFrom = message.from;
    if (message.type === 'closed') this.close();
    if (message.type !== 'moved') return;
    this.timesMoved++;
    this.written = message.pass;
    this.pass = this.world.passes.read(message.pass) as Pass;
    this.game = undefined;
    this.offerFrom = undefined;
  }
}
