import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request, type Server } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { type AddressInfo, connect, type Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { describe, test } from 'vitest';
import { setStage } from '../support/bots.ts';
import { bundle } from '../support/bundle.ts';
import { Child } from '../support/child.ts';
import type { Env } from '../support/fours.ts';
import { hasOpenssl, makeCertificates } from '../support/redis-topologies.ts';
import type { Defer } from '../support/scratch.ts';

const BOT = await bundle(fileURLToPath(new URL('proxied-bot.ts', import.meta.url)), 'proxied');
const LOGIN = 'ada:hunter2';

async function listen(defer: Defer, server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  defer(() => server.close().closeAllConnections());
  return (server.address() as AddressInfo).port;
}

function join(one: Duplex, other: Duplex) {
  one.on('error', () => other.destroy()).pipe(other);
  other.on('error', () => one.destroy()).pipe(one);
}

/** The stand-in behind TLS, and a proxy that leads only there. Both listen on loopback. */
async function setUp(defer: Defer) {
  const { chat, env } = await setStage(defer);
  const { host, port } = new URL(chat.discord.url);
  const { ca, cert, key } = makeCertificates(defer);
  const tunnels: Socket[] = [];
  const routes = new Set<string>();
  const note = (what: string, { remotePort }: Socket) => {
    const isTunnel = tunnels.some(({ localPort }) => localPort === remotePort);
    routes.add(`${what} ${isTunnel ? 'by proxy' : 'directly'}`);
  };

  const front = createSecureServer({ cert: readFileSync(cert), key: readFileSync(key) });
  const frontPort = await listen(defer, front);
  front.on('request', (incoming, response) => {
    note('REST', incoming.socket);
    const { method, headers, url: path } = incoming;
    const onward = request({ host: '127.0.0.1', port, method, headers, path }, (answer) => {
      void text(answer).then((body) =>
        response
          .writeHead(answer.statusCode ?? 500, {
            'content-type': answer.headers['content-type'] ?? '',
          })
          .end(body.replace(`ws://${host}`, `wss://localhost:${frontPort}`)),
      );
    });
    incoming.pipe(onward.on('error', () => response.destroy()));
  });
  front.on('upgrade', ({ url, headers, socket: from }, socket) => {
    note('gateway', from);
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${String(value)}`);
    const onward = connect(Number(port), '127.0.0.1');
    onward.write([`GET ${url} HTTP/1.1`, ...lines, '', ''].join('\r\n'));
    join(socket, onward);
  });

  const proxy = { asked: 0, hangsUp: false };
  const server = createServer().on('connect', ({ headers }, socket) => {
    proxy.asked++;
    if (proxy.hangsUp) return void socket.destroy();
    if (headers['proxy-authorization'] !== `Basic ${btoa(LOGIN)}`)
      return void socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    const tunnel = connect(frontPort, '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
    tunnels.push(tunnel);
    join(socket, tunnel);
  });
  const address = `127.0.0.1:${await listen(defer, server)}`;

  const run = (settings: Env, trusted: string | null = ca) => {
    const all = { ...env, DISCORD_API_URL: `https://127.0.0.1:${frontPort}/api`, ...settings };
    const file = Object.entries(all).map(([name, value]) => `${name}=${value ?? ''}`);
    const bot = new Child(process.execPath, [BOT, file.join('\n')], {
      env: { NODE_EXTRA_CA_CERTS: trusted ?? undefined },
    });
    defer(() => bot.kill());
    return bot;
  };
  return { chat, address, proxy, routes, run };
}

describe.skipIf(!hasOpenssl())('with HTTPS_PROXY', () => {
  test.for([
    ['everything goes through it', 'http://', undefined, ['REST by proxy', 'gateway by proxy']],
    ['NO_PROXY exempts a host', '', 'localhost', ['REST by proxy', 'gateway directly']],
    ['NO_PROXY=* exempts all', 'socks5://', '*', ['REST directly', 'gateway directly']],
  ] as const)('%s', async ([, scheme, NO_PROXY, taken], { onTestFinished, expect }) => {
    const { chat, address, routes, run } = await setUp(onTestFinished);
    await run({ HTTPS_PROXY: `${scheme}${LOGIN}@${address}`, NO_PROXY }).printed(/Ready to play/);
    await chat.drop(await chat.startMatch(), '4');
    expect([...routes]).toEqual(taken);
  });

  test("the playground's plain HTTP goes directly", async ({ onTestFinished, expect }) => {
    const { chat, address, proxy, run } = await setUp(onTestFinished);
    const url = `http://${address}`;
    const settings = { HTTPS_PROXY: url, HTTP_PROXY: url, DISCORD_API_URL: chat.discord.apiUrl };
    await run(settings).printed(/Ready to play/);
    await chat.drop(await chat.startMatch(), '4');
    expect(proxy.asked).toBe(0);
  });

  test.for([
    ['a wrong password', 'http://x', /proxy.*407/i],
    ['a SOCKS address', 'socks5://', /HTTPS_PROXY must look like/],
    ['a proxy that hangs up', 'http://', /was cut.*proxy in HTTPS_PROXY/],
    ['an unknown certificate', 'http://', /no secure connection/],
  ] as const)(
    '%s stops the start, and nothing goes round it',
    async ([what, start, cause], { onTestFinished, expect }) => {
      const { address, proxy, routes, run } = await setUp(onTestFinished);
      proxy.hangsUp = what === 'a proxy that hangs up';
      const bot = run(
        { HTTPS_PROXY: `${start}${LOGIN}@${address}` },
        what === 'an unknown certificate' ? null : undefined,
      );
      expect(await bot.exited).toBe(1);
      expect(bot.output).toMatch(cause);
      expect(bot.output).not.toContain('hunter2');
      expect([...routes]).toEqual([]);
      expect(proxy.asked).toBeLessThan(5);
    },
  );
});
