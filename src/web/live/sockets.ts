import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import type { Live } from './live.ts';
import { BEAT_MS, type FromBot } from './protocol.ts';

export const SOCKET_LIMITS = {
  messageBytes: 1024,
  /** A page that has this much waiting for it is cut off, and catches up when it reconnects. */
  backlogBytes: 256 * 1024,
  /** Connections that have not shown a pass yet. One more ends the oldest. */
  strangers: 500,
  helloMs: 5000,
} as const;

const BEAT = JSON.stringify({ type: 'beat' } satisfies FromBot);

/** Carries pages' visits over WebSockets. */
export class Sockets {
  private readonly server = new WebSocketServer({
    noServer: true,
    maxPayload: SOCKET_LIMITS.messageBytes,
  });
  private readonly strangers = new Set<WebSocket>();
  private readonly unanswered = new WeakSet<WebSocket>();
  private readonly beating = setInterval(() => this.beat(), BEAT_MS).unref();

  constructor(private readonly live: Live) {}

  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    this.server.handleUpgrade(request, stream, head, (socket) => this.serve(socket));
  }

  async close(): Promise<void> {
    clearInterval(this.beating);
    const closed = new Promise((resolve) => this.server.close(resolve));
    for (const socket of this.server.clients) socket.terminate();
    await closed;
    await this.live.drain();
  }

  private serve(socket: WebSocket): void {
    const { strangers } = this;
    const visit = this.live.visit({
      send: (text) =>
        socket.bufferedAmount > SOCKET_LIMITS.backlogBytes ? socket.terminate() : socket.send(text),
      close: () => socket.close(),
    });
    const [oldest] = strangers.add(socket);
    if (oldest && strangers.size > SOCKET_LIMITS.strangers && strangers.delete(oldest))
      oldest.terminate();
    const timer = setTimeout(
      () => visit.isAdmitted || socket.terminate(),
      SOCKET_LIMITS.helloMs,
    ).unref();
    socket
      .on('message', (data: Buffer) => {
        if (socket.readyState === socket.OPEN) visit.receive(data.toString());
        if (visit.isAdmitted) strangers.delete(socket);
      })
      .on('pong', () => this.unanswered.delete(socket))
      // The socket closes by itself. What it sent may hold a pass, so it is not logged.
      .on('error', () => {})
      .on('close', () => {
        clearTimeout(timer);
        strangers.delete(socket);
        visit.end();
      });
  }

  /** A phone that sleeps closes nothing, so only an answer shows that a page is still there. */
  private beat(): void {
    for (const socket of this.server.clients) {
      if (this.unanswered.has(socket)) socket.terminate();
      this.unanswered.add(socket);
      if (socket.readyState !== socket.OPEN) continue;
      socket.ping();
      socket.send(BEAT);
    }
  }
}
