import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { Logger } from 'pino';
import { messageOf } from '../base/message-of.ts';
import { type Meter, unmetered } from '../base/meter.ts';
import { explainListening } from '../base/problem.ts';
import type { Settings } from '../config/settings.ts';
import type { Gauges } from './metrics.ts';

type Metrics = typeof import('./metrics.ts');

interface Vitals extends Gauges {
  isReady(): boolean;
}

const ALL_INTERFACES = ['0.0.0.0', '::'];

/** Serves health on PORT, and health and metrics on METRICS_PORT, from before the bot logs in. */
export async function startMonitoring(
  { PORT, METRICS_PORT, METRICS_HOST }: Settings,
  log: Logger,
  vitals: Vitals,
): Promise<{ meter: Meter; close(): void }> {
  const metrics = METRICS_PORT ? await import('./metrics.ts') : undefined;
  const meter = metrics?.createMeter(vitals) ?? unmetered;
  const servers: Server[] = [];

  async function listen(
    address: { port: number; host?: string },
    metricsFor: (request: IncomingMessage) => Metrics | undefined,
  ): Promise<void> {
    const server = createServer((request, response) => {
      const shown = metricsFor(request);
      const headers = { 'content-type': shown?.CONTENT_TYPE ?? 'text/plain' };
      void page(request.url?.split('?')[0], vitals, shown).then(([status, body]) =>
        response.writeHead(status, headers).end(body),
      );
    });
    await once(server.listen(address), 'listening');
    servers.push(server);
  }

  async function listenForMetrics(port: number): Promise<void> {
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
  if (PORT && PORT !== METRICS_PORT) {
    // PORT may be meant for another program, and games need no port.
    await listen({ port: PORT }, () => undefined)
      .catch(explainListening('PORT', PORT))
      .catch((error: unknown) => log.warn(`No health checks on PORT. ${messageOf(error)}`));
  }
  return {
    meter,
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
