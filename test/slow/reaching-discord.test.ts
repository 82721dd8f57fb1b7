import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { identify } from '../../src/app/process/identify.ts';
import { checkGateway } from '../../src/app/process/reach-discord.ts';
import { setStage } from '../support/bots.ts';
import { fours } from '../support/fours.ts';
import { type Defer, tempFolder } from '../support/scratch.ts';

async function serve(defer: Defer, listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  defer(() => server.close().closeAllConnections());
  return { server, address: `127.0.0.1:${(server.address() as AddressInfo).port}` };
}

/** `s` is what makes `http` and `ws` secure. */
async function expectCause(address: string, cause: RegExp, s = '') {
  await Promise.all([
    expect(identify('a.b.c', `http${s}://${address}/api`)).rejects.toThrow(cause),
    expect(checkGateway(`ws${s}://${address}`)).rejects.toThrow(cause),
  ]);
}

const page =
  (status: number): RequestListener =>
  (_, response) =>
    response.writeHead(status, { 'content-type': 'text/html' }).end('<h1>Sign in</h1>');

describe.concurrent('a network failure is named, for REST and for the gateway', () => {
  test.for<[string, RequestListener, RegExp]>([
    ['silence', () => {}, /no answer came in time/],
    ['a reset', ({ socket }) => socket.resetAndDestroy(), /connection was cut/],
    ['a close', ({ socket }) => socket.destroy(), /connection was cut/],
    ['another protocol', ({ socket }) => socket.end('SSH-2.0\r\n'), /something else answered/],
    ['a sign-in page', page(200), /sign-in page/],
    ['a redirect', page(302), /sign-in page/],
    ["a proxy's 401", page(401), /a proxy/],
    ['a block page', page(403), /Cloudflare/],
    ['a 511', page(511), /sign-in page/],
    ['an outage', page(502), /having trouble.*502/],
  ])('%s', async ([, listener, cause], { onTestFinished }) => {
    await expectCause((await serve(onTestFinished, listener)).address, cause);
  });

  test('DNS', () => expectCause('discord.invalid', /DNS is failing|no answer came/));

  test('TLS', async ({ onTestFinished }) => {
    await expectCause((await serve(onTestFinished, page(200))).address, /no secure/, 's');
  });
});

test('a refused connection is named', async () => {
  const { server, address } = await serve(onTestFinished, page(200));
  server.close();
  await expectCause(address, /connection was refused/);
});

test('a gateway that closes without a greeting is named', async () => {
  const { server, address } = await serve(onTestFinished, page(200));
  new WebSocketServer({ server }).on('connection', (socket) => socket.close());
  await expect(checkGateway(`ws://${address}`)).rejects.toThrow(/connection was cut/);
});

test.concurrent.for([[[]], [['doctor']]])(
  'fours %j names a connection that is closed as soon as it is accepted',
  async ([args], { onTestFinished }) => {
    const { server, address } = await serve(onTestFinished, page(200));
    server.on('connection', (socket) => socket.destroy());
    const env = { DISCORD_TOKEN: 'a.b.c', DISCORD_API_URL: `http://${address}/api` };
    const run = fours(onTestFinished, args ?? [], env);
    expect([await run.exited, run.output]).toEqual([1, expect.stringContaining('was cut')]);
  },
);

test.each([[[]], [['doctor']]])('fours %j uses the proxy in .env', async (args) => {
  const proxy = await serve(onTestFinished, page(200));
  proxy.server.on('connect', (_, socket) => socket.end('HTTP/1.1 407 Who are you\r\n\r\n'));
  const discord = await serve(onTestFinished, page(200));
  const folder = tempFolder(onTestFinished);
  writeFileSync(join(folder, '.env'), `HTTPS_PROXY=http://ada:hunter2@${proxy.address}\n`);
  const env = { DISCORD_TOKEN: 'a.b.c', DISCORD_API_URL: `https://${discord.address}/api` };
  const run = fours(onTestFinished, args, env, folder);
  expect(await run.exited).toBe(1);
  expect(run.output).toContain('the proxy in HTTPS_PROXY answered 407');
  expect(run.output).not.toMatch(/hunter2|Not used/);
});

test.each([[[]], [['doctor']]])('fours %j says how long a ban lasts', async (args) => {
  const { chat, env } = await setStage(onTestFinished);
  chat.discord.fault({ path: /gateway\/bot/, effect: { status: 429, retryAfter: 86_400 } });
  const run = fours(onTestFinished, args, env);
  expect(await run.exited).toBe(1);
  expect(run.output).toMatch(/for 24 hours.*banned the IP address.*shared host/);
});

test('a ban that begins with the login is logged', async () => {
  const { chat, env } = await setStage(onTestFinished);
  chat.discord.fault({ path: /gateway\/bot/, effect: { delayMs: 0 } });
  chat.discord.fault({ path: /gateway\/bot/, effect: { status: 429, retryAfter: 3600 } });
  const [said] = await fours(onTestFinished, [], env).printed(/for .* banned/);
  expect(said).toContain('60 minutes');
});

test('a gateway out of reach is named, and the start goes on once it is back', async () => {
  const { chat, env } = await setStage(onTestFinished);
  chat.discord.gateway.refuse(true);
  const bot = fours(onTestFinished, [], env);
  const doctor = fours(onTestFinished, ['doctor'], env);
  await doctor.exited;
  expect(doctor.output).toMatch(/✓ Token.*✗ Gateway\n[^\n]*was cut[^\n]*WebSocket/s);
  await bot.printed(/was cut.*WebSocket/);
  chat.discord.gateway.refuse(false);
  await bot.printed(/Logged in/);
});
