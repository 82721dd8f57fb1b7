import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Logger } from 'pino';
import { messageOf } from '../base/message-of.ts';
import { type Meter, unmetered } from '../base/meter.ts';
import { explainListening } from '../base/problem.ts';
import type { Settings } from '../config/settings.ts';
import type { Gauges } from './metrics.ts';
import type { Site } from './site.ts';

type Metrics = typeof import('./metrics.ts');

interface Vitals extends Gauges {
  isReady(): boolean;
  /** The board page, once it can be served. */
  site(): Site | undefined;
  /** Set for the playground, whose page is for this machine alone. */
  readonly localPort?: number;
}

const ALL_INTERFACES = ['0.0.0.0', '::'];

/** Serves health and the board page on PORT, and health and metrics on METRICS_PORT, from before the bot logs in. */
export async function startServer(
  { PORT, METRICS_PORT, METRICS_HOST, PUBLIC_URL }: Settings,
  log: Logger,
  vitals: Vitals,
): Promise<{ meter: Meter; pageUrl: string | undefined; close(): void }> {
  const metrics = METRICS_PORT ? await import('./metrics.ts') : undefined;
  const meter = metrics?.createMeter(vitals) ?? unmetered;
  const servers: Server[] = [];

  async function listen(
    address: { port: number; host?: string },
    metricsFor: (request: IncomingMessage) => Metrics | undefined,
    hasSite = address.port === PORT,
  ): Promise<Server> {
    const site = (): Site | undefined => (hasSite ? vitals.site() : undefined);
    const server = createServer((request, response) => {
      if (site()?.serve(request, response)) return;
      const shown = metricsFor(request);
      const headers = { 'content-type': shown?.CONTENT_TYPE ?? 'text/plain' };
      void page(request.url?.split('?')[0], vitals, shown).then(([status, body]) =>
        response.writeHead(status, headers).end(body),
      );
    });
    server.on('upgrade', (request, stream, head) => {
      stream.on('error', () => {});
      if (site()) site()?.upgrade(request, stream, head);
      else stream.destroy();
    });
    await once(server.listen(address), 'listening');
    servers.push(server);
    return server;
  }

  async function listenForMetrics(port: number): Promise<Server> {
    if (port !== PORT) return listen({ port, host: METRICS_HOST }, () => metrics);
    // One port cannot be bound twice, so each request's address says whether it may see metrics.
    const { address } = await lookup(METRICS_HOST);
    const mine = [address, `::ffff:${address}`];
    return listen({ port }, ({ socket }) =>
      ALL_INTERFACES.includes(address) || mine.includes(socket.localAddress ?? '')
        ? metrics
        : undefined,
    );
  }

  if (METRICS_PORT) {
    await listenForMetrics(METRICS_PORT).catch(explainListening('METRICS_PORT', METRICS_PORT));
  }
  let pageUrl = PUBLIC_URL;
  if (vitals.localPort !== undefined) {
    const locally = (port: number): Promise<Server> =>
      listen({ port, host: '127.0.0.1' }, () => undefined, true);
    // The same port as last time lets open pages reconnect, but any will do.
    const server = await locally(vitals.localPort).catch(() => locally(0));
    pageUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  } else if (PORT && PORT !== METRICS_PORT) {
    await listen({ port: PORT }, () => undefined)
      .catch(explainListening('PORT', PORT))
      .catch((error: unknown) => {
        // Without the page, PORT may be meant for another program, and games need no port.
        if (PUBLIC_URL) throw error;
        log.warn(`No health checks on PORT. ${messageOf(error)}`);
      });
  }
  return {
    meter,
    pageUrl,
    close() {
      for (const server of servers) server.close().closeAllConnections();
    },
  };
}

async function page(
  path: string | undefined,
  vitals: Vitals,
  metrics: Metrics | undefined,
): Promise<[number, string]> {
  if (path === '/healthz') return [200, 'alive\n'];
  if (path === '/readyz') return vitals.isReady() ? [200, 'ready\n'] : [503, 'not ready\n'];
  if (!metrics) return [404, 'Try /healthz or /readyz\n'];
  if (path === '/metrics') return [200, await metrics.readMetrics()];
  return [404, 'Try /healthz, /readyz or /metrics\n'];
}
