import { once } from 'node:events';
import { createServer } from 'node:http';
import { fetch } from 'undici';
import { WebSocket, WebSocketServer } from 'ws';
import { messageOf } from '../../base/message-of.ts';
import { explainListening, Problem } from '../../base/problem.ts';
import type { FromBot, FromPage } from '../../web/live/protocol.ts';
import { Site } from '../../web/site.ts';

const PATIENCE_MS = 8000;

export interface PageAddress {
  readonly url: string;
  readonly port: number;
  readonly applicationId: string;
}

/**
 * Serves the page on PORT in the bot's place, so that its address can be tried while the bot is
 * stopped. Returns the way to stop, or undefined if something has the port already.
 */
export async function standInForBot({
  url,
  port,
  applicationId,
}: PageAddress): Promise<(() => void) | undefined> {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: 1024 });
  const site = new Site(
    url,
    {
      upgrade: (request, stream, head) =>
        sockets.handleUpgrade(request, stream, head, (socket) => {
          // A player's page may call too, and a beat tells it nothing false.
          const beat = JSON.stringify({ type: 'beat' } satisfies FromBot);
          socket.on('error', () => {}).once('message', () => socket.send(beat));
        }),
      close: async () => {},
    },
    applicationId,
  );
  const server = createServer((request, response) => {
    if (!site.serve(request, response)) response.writeHead(404).end();
  }).on('upgrade', (request, stream, head) =>
    site.upgrade(
      request,
      stream.on('error', () => {}),
      head,
    ),
  );
  try {
    await once(server.listen(port), 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return undefined;
    explainListening('PORT', port)(error);
  }
  return () => {
    for (const socket of sockets.clients) socket.terminate();
    server.close().closeAllConnections();
  };
}

/** Loads the page and its script as a browser would. Throws the cause and its fix. */
export async function tryPage({ url, port, applicationId }: PageAddress): Promise<void> {
  const leadIt = `Point your proxy or tunnel at port ${port} of this machine, or correct PUBLIC_URL.`;
  const get = async (
    path: string,
  ): Promise<{ status: number; text: string; to: string | null }> => {
    try {
      const signal = AbortSignal.timeout(PATIENCE_MS);
      const response = await fetch(`${url}/${path}`, { signal, redirect: 'manual' });
      const to = response.headers.get('location');
      return { status: response.status, text: await response.text(), to };
    } catch (error) {
      throw new Problem(`Cannot reach ${url}: ${explainNoAnswer(error, leadIt)}`);
    }
  };
  const { status, text, to } = await get('');
  const servedFor = /<html data-application="(\d+)"/.exec(text)?.[1];
  if (to) {
    throw new Problem(
      `${url} redirects to ${to.split('?')[0]}. Set PUBLIC_URL to the page's final address, with no sign-in in front of it.`,
    );
  }
  if (text.startsWith('Try /healthz')) {
    throw new Problem(
      `${url} reaches a Fours that serves no page there. Restart the bot, so that it reads PUBLIC_URL, and lead the address to PORT (${port}), not METRICS_PORT.`,
    );
  }
  if (!servedFor) throw new Problem(`${url} answers ${status}, but not with the page. ${leadIt}`);
  if (servedFor !== applicationId)
    throw new Problem(`${url} is the page of another bot, application ${servedFor}. ${leadIt}`);
  const script = await get(/<script [^>]*src="(assets\/[\w.-]+)"/.exec(text)?.[1] ?? 'assets/');
  if (script.status !== 200) {
    throw new Problem(
      `The page loads, but its script answers ${script.status}. Have your proxy pass on every path under ${url}/.`,
    );
  }
}

/** The bot answers even a hello with no pass, which shows that messages go both ways. */
export async function trySocket({ url }: PageAddress): Promise<void> {
  const socket = new WebSocket(`${url.replace(/^http/, 'ws')}/live`).on('error', () => {});
  const hello: FromPage = { type: 'hello', pass: '', language: 'en' };
  socket.once('open', () => socket.send(JSON.stringify(hello)));
  try {
    const closed = once(socket, 'close').then(([code]) => {
      throw new Error(`closed with code ${code}`);
    });
    const signal = AbortSignal.timeout(PATIENCE_MS);
    await Promise.race([once(socket, 'message', { signal }), closed]);
  } catch (error) {
    throw new Problem(
      `The page loads, but no move would reach it (${messageOf(error)}). Turn on WebSockets in your proxy. ` +
        'nginx needs proxy_http_version 1.1, and the Upgrade and Connection headers passed on.',
    );
  } finally {
    socket.terminate();
  }
}

function explainNoAnswer(error: unknown, leadIt: string): string {
  const cause = (error instanceof Error && error.cause) || error;
  const { code } = cause as { code?: unknown };
  const sign = typeof code === 'string' ? code : messageOf(cause);
  if (/ENOTFOUND|EAI_/.test(sign))
    return `its name is unknown (${sign}). Check its spelling and its DNS record. A quick tunnel has a new name at each start.`;
  if (/CERT|SSL|TLS|EPROTO|UNABLE_TO_/.test(sign))
    return `no secure connection could be made (${sign}). Fours speaks plain HTTP, so put a proxy or tunnel with a valid certificate in front of it.`;
  return `nothing answered (${sign}). Check that your proxy or tunnel runs, and that no firewall is in the way. ${leadIt}`;
}
