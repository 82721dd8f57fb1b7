import { BEAT_MS, type FromBot, type FromPage } from '../live/protocol.ts';
import { language } from './words.ts';

/** A clock may run again as soon as the bot is back, so the page stays eager for a few minutes. */
const RETRY_MS = { eager: 750, patient: 5000 } as const;
const EAGER_TRIES = 400;
const SILENCE_MS = 2 * BEAT_MS + 5000;

/** The page's line to the bot. It reconnects by itself, and is then sent the game afresh. */
export class Connection {
  private socket: WebSocket | undefined;
  private timer: number | undefined;
  private tries = 0;
  private timesMoved = 0;
  private heardAt = 0;
  private isEnded = false;

  constructor(
    private pass: string,
    private readonly onMessage: (message: FromBot) => void,
    private readonly onOffline: () => void,
  ) {
    this.connect();
    addEventListener('online', () => this.connect());
    addEventListener('offline', () => this.drop());
    // A phone that wakes may hold a connection that the bot gave up long ago.
    document.addEventListener('visibilitychange', () => {
      const isStale = !this.socket || Date.now() - this.heardAt > BEAT_MS + 2000;
      if (!document.hidden && isStale) this.connect();
      else this.send({ type: 'hidden', isHidden: document.hidden });
    });
  }

  /** Returns false while offline. */
  act(words: readonly string[]): boolean {
    return this.send({ type: 'act', words, timesMoved: this.timesMoved });
  }

  private send(message: FromPage): boolean {
    const isOpen = this.socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.socket?.send(JSON.stringify(message));
    return isOpen;
  }

  close(): void {
    this.isEnded = true;
    this.hangUp();
  }

  /** For when an answer is overdue. */
  drop(): void {
    this.hangUp();
    if (this.isEnded) return;
    this.onOffline();
    // By chance, so that a restart's pages do not all come back in one instant.
    const pause =
      RETRY_MS[this.tries++ < EAGER_TRIES ? 'eager' : 'patient'] * (0.5 + Math.random());
    this.timer = window.setTimeout(() => this.connect(), pause);
  }

  private connect(): void {
    if (this.isEnded) return;
    this.hangUp();
    const socket = new WebSocket(new URL('live', location.href).href.replace(/^http/, 'ws'));
    this.socket = socket;
    this.timesMoved = 0;
    this.timer = window.setTimeout(() => this.drop(), 2 * RETRY_MS.patient);
    socket.onopen = (): void =>
      void this.send({
        type: 'hello',
        pass: this.pass,
        language: language(),
        isHidden: document.hidden,
      });
    socket.onclose = (): void => this.drop();
    socket.onmessage = ({ data }: MessageEvent<string>): void =>
      this.hear(JSON.parse(data) as FromBot);
  }

  private hear(message: FromBot): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.drop(), SILENCE_MS);
    this.heardAt = Date.now();
    if (message.type === 'moved') {
      this.pass = message.pass;
      this.timesMoved++;
    }
    if (message.type !== 'closed') this.tries = 0;
    else if (message.because === 'full') this.tries = EAGER_TRIES;
    else this.close();
    this.onMessage(message);
  }

  private hangUp(): void {
    clearTimeout(this.timer);
    if (this.socket)
      Object.assign(this.socket, { onopen: null, onclose: null, onmessage: null }).close();
    this.socket = undefined;
  }
}
