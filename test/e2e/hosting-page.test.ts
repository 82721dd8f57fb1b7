import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type RequestListener, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { withActivity } from '../support/activity.ts';
import { runBot, setStage } from '../support/bots.ts';
import { type Env, fours } from '../support/fours.ts';
import { pageSettings } from '../support/pages.ts';
import { tempFolder } from '../support/scratch.ts';

async function doctor(env: Env) {
  const run = fours(onTestFinished, ['doctor'], env);
  await run.exited;
  return run.output;
}

async function serve(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

test('setup asks for the address and its port, until they are right', async () => {
  const { env } = await setStage(onTestFinished);
  const folder = tempFolder(onTestFinished);
  const setup = fours(onTestFinished, ['setup'], { DISCORD_API_URL: env.DISCORD_API_URL }, folder);
  for (const [question, keys] of [
    [/Paste the token/, `${env.DISCORD_TOKEN}\r`],
    [/Keep games in Redis/, 'n'],
    [/public address/, 'ftp://x\r'],
    [/PUBLIC_URL must be.*public address/s, 'fours.example.com/play/\r'],
    [/Enter for 8080/, 'web\r'],
    [/from 1 to 65535.*Enter for 8080/s, '\r'],
  ] as const) {
    await setup.printed(question);
    setup.process.stdin?.write(keys);
  }
  await setup.printed(/authorize/);
  expect(readFileSync(join(folder, '.env'), 'utf8')).toContain(
    'PUBLIC_URL=https://fours.example.com/play\nPORT=8080\n',
  );
});

test('doctor reaches the page and its socket, whether or not the bot runs', async () => {
  const { env, bot } = await withActivity(onTestFinished, { prefix: '/fours' });
  const allWell =
    /✓ Board page at .*\n✓ The page's WebSocket\n.*✓ Client secret\n.*under 25 members/s;
  expect(await doctor(env)).toMatch(allWell);
  await bot.stop();
  expect(await doctor(env)).toMatch(allWell);
});

test('doctor says what applies to the Activity', async () => {
  const { chat, env: bare } = await setStage(onTestFinished);
  const env = { ...bare, ...(await pageSettings()) };
  expect(await doctor(env)).toContain('- The Activity is off');
  chat.discord.portal.hasActivities = true;
  expect(await doctor(bare)).toContain('- The board page is off, and so is the Activity');
  expect(await doctor(env)).toContain('DISCORD_CLIENT_SECRET is not set');
  const output = await doctor({ ...env, DISCORD_CLIENT_SECRET: 'an-old-secret' });
  expect(output).toMatch(/✗ Client secret\n.*Reset Secret/);
  expect(output).not.toContain('an-old-secret');
});

type Proxy = (passOn: RequestListener) => RequestListener;

test.for<[string, Proxy, RegExp]>([
  [
    'drops WebSockets',
    (passOn) => passOn,
    /✓ Board page.*\n✗ The page's WebSocket\n.*Turn on WebSockets/,
  ],
  [
    'passes on one path',
    (passOn) => (asked, response) =>
      asked.url === '/' ? passOn(asked, response) : response.writeHead(404).end(),
    /✗ Board page.*\n.*pass on every path/,
  ],
  [
    'leads nowhere',
    () => (_, response) => response.writeHead(502).end(),
    /answers 502.*Point your proxy/,
  ],
  [
    'wants a sign-in',
    () => (_, response) => response.writeHead(302, { location: '/login' }).end(),
    /redirects to \/login/,
  ],
  [
    'leads to another bot',
    () => (_, response) => response.end('<html data-application="1">'),
    /another bot/,
  ],
])('doctor names a proxy that %s', async ([, proxy, words]) => {
  const { env } = await setStage(onTestFinished);
  const { PORT, PUBLIC_URL } = await pageSettings();
  const passOn: RequestListener = ({ url }, response) =>
    request(`${PUBLIC_URL}${url}`, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode ?? 502)),
    ).end();
  expect(await doctor({ ...env, PORT, PUBLIC_URL: await serve(proxy(passOn)) })).toMatch(words);
});

test('doctor names a closed port, missing TLS, and a bot that was not restarted', async () => {
  const { env } = await setStage(onTestFinished);
  const page = await pageSettings();
  const at = (PUBLIC_URL: string) => doctor({ ...env, PORT: page.PORT, PUBLIC_URL });
  expect(await at((await pageSettings()).PUBLIC_URL)).toContain('nothing answered (ECONNREFUSED)');
  expect(await at(page.PUBLIC_URL.replace('http', 'https'))).toContain('Fours speaks plain HTTP');
  await runBot(onTestFinished, { ...env, PORT: page.PORT });
  expect(await at(page.PUBLIC_URL)).toContain('Restart the bot');
});
