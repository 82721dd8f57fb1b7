import { once } from 'node:events';
import { Routes } from 'discord.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import type { StandIn } from '../../../src/playground/discord/stand-in.ts';
import { logIn, many, outcome, PLAY, setUp } from './fixture.ts';

/** Without discord.js, which would wait a limit out. */
function send(discord: StandIn, method: string, path: string, body: object) {
  const headers = { authorization: `Bot ${discord.token}`, 'content-type': 'application/json' };
  return fetch(discord.apiUrl + path, { method, headers, body: JSON.stringify(body) });
}

/** So that a limit's window cannot end midway on a busy machine. */
function stopTheClock() {
  const time = vi.spyOn(Date, 'now').mockReturnValue(Date.now());
  onTestFinished(() => time.mockRestore());
}

async function inTurn(count: number, request: (index: number) => Promise<Response>) {
  const responses: Response[] = [];
  for (let index = 0; index < count; index++) responses.push(await request(index));
  return responses;
}

/** The gateway's answer to a login: an event's name, an opcode, or a close code. */
async function identify(discord: StandIn, shard = [0, 1]) {
  const socket = new WebSocket(`${discord.url.replace('http', 'ws')}/gateway?v=10`);
  await once(socket, 'message');
  socket.send(JSON.stringify({ op: 2, d: { token: discord.token, intents: 0, shard } }));
  return new Promise((resolve) => {
    socket.once('close', resolve);
    socket.once('message', (data: Buffer) => {
      const { t, op } = JSON.parse(data.toString()) as { t: string | null; op: number };
      resolve(t ?? op);
    });
  });
}

test("a login is counted, and one past the day's last resets the token", async () => {
  const { discord, rest } = await setUp();
  discord.portal.loginsLeft = 1;
  expect(await identify(discord)).toBe('READY');
  expect(await rest.get(Routes.gatewayBot())).toMatchObject({
    session_start_limit: { remaining: 0 },
  });
  expect(await identify(discord)).toBe(4004);
  await expect.poll(() => discord.connectedShards()).toEqual([]);
  discord.portal.loginsLeft = 1000;
  expect(await identify(discord)).toBe(4004);
  expect(await outcome(rest.get(Routes.gatewayBot()))).toBe('401 0');
});

test('a login past the concurrency gets an invalid session', async () => {
  const { discord, rest } = await setUp();
  discord.portal.maxConcurrency = 2;
  stopTheClock();
  expect(await rest.get(Routes.gatewayBot())).toMatchObject({
    session_start_limit: { max_concurrency: 2 },
  });
  expect(await identify(discord, [0, 4])).toBe('READY');
  expect(await identify(discord, [1, 4])).toBe('READY');
  expect(await identify(discord, [2, 4])).toBe(9);
  expect(discord.connectedShards()).toEqual([0, 1]);
});

test('each channel has its own limit on posts, which its headers count down', async () => {
  const { discord, games, general } = await setUp({ routeLimits: true });
  stopTheClock();
  const post = (id: string) => send(discord, 'POST', Routes.channelMessages(id), { content: 'x' });
  const responses = await inTurn(6, () => post(games.id));
  expect(
    responses.map(({ status, headers }) => `${status} ${headers.get('X-RateLimit-Remaining')}`),
  ).toEqual(['200 4', '200 3', '200 2', '200 1', '200 0', '429 0']);
  expect(Number(responses[5]?.headers.get('Retry-After'))).toBeGreaterThan(0);
  expect((await post(general.id)).status).toBe(200);
});

test("a channel's edits have their own limit, and its thread has its own too", async () => {
  const { discord, games, post } = await setUp({ routeLimits: true });
  const { id } = await post({ content: 'x' });
  stopTheClock();
  const edit = () => send(discord, 'PATCH', Routes.channelMessage(games.id, id), { content: 'y' });
  const postIn = (channelId: string) => () =>
    send(discord, 'POST', Routes.channelMessages(channelId), { content: 'x' });
  const statuses = async (request: () => Promise<Response>) =>
    (await inTurn(6, request)).map(({ status }) => status);
  expect(await statuses(edit)).toEqual([200, 200, 200, 200, 200, 429]);
  expect(await statuses(postIn(games.id))).toEqual([200, 200, 200, 200, 429, 429]);
  expect((await send(discord, 'POST', Routes.threads(games.id, id), { name: 't' })).status).toBe(
    201,
  );
  expect(await statuses(postIn(id))).toEqual([200, 200, 200, 200, 200, 429]);
});

test('emoji uploads are limited without warning', async () => {
  const { discord } = await setUp({ routeLimits: true });
  stopTheClock();
  const path = Routes.applicationEmojis(discord.bot.id);
  const image = 'data:image/png;base64,AAAA';
  const responses = await Promise.all(
    many(11, (n) => send(discord, 'POST', path, { name: `e${n}`, image })),
  );
  expect(responses.filter(({ status }) => status === 429)).toHaveLength(1);
  expect(responses.some(({ headers }) => headers.has('X-RateLimit-Remaining'))).toBe(false);
  expect(discord.emojis).toHaveLength(10);
});

test('a message over an hour old takes only a few edits at a time', async () => {
  const earlier = await setUp();
  const old = await earlier.post({ content: 'old' });
  const messages = [{ ...old, createdAt: old.createdAt - 61 * 60_000 }];
  const { discord, post } = await setUp({ saved: { ...earlier.discord.snapshot(), messages } });
  const edit = (id: string) => () =>
    send(discord, 'PATCH', Routes.channelMessage(old.channelId, id), { content: 'x' });
  stopTheClock();
  const responses = await inTurn(4, edit(old.id));
  expect(responses.map(({ status }) => status)).toEqual([200, 200, 200, 429]);
  expect(await responses[3]?.json()).toMatchObject({ code: 30046, global: false });
  expect((await edit((await post({ content: 'new' })).id)()).status).toBe(200);
});

test('a command can use only the installations that the application has enabled', async () => {
  const { discord, rest } = await setUp();
  discord.portal.installs = [0];
  const put = (body: object) =>
    outcome(rest.put(Routes.applicationCommands(discord.bot.id), { body: [body] }));
  expect(await rest.get(Routes.currentApplication())).toHaveProperty('integration_types_config', {
    0: { oauth2_install_params: discord.portal.installParams[0] },
  });
  expect(await put({ ...PLAY, integration_types: [0, 1] })).toMatch(/^400 50035/);
  expect(await put(PLAY)).toBe('accepted');
  expect(discord.registered()[0]?.integration_types).toEqual([0]);
});

test('a server can have the commands without the bot', async () => {
  const { discord, rest, games, play, post } = await setUp();
  const guildId = games.guildId ?? '';
  discord.installWithoutBot(guildId);
  const heard = once((await logIn(discord)).ws, 'INTERACTION_CREATE');
  play();
  expect((await heard)[0]).toMatchObject({ authorizing_integration_owners: { 0: guildId } });
  expect(await rest.get(Routes.userGuilds())).toEqual([]);
  expect(await outcome(post({ content: 'x' }))).toBe('403 50001');
});
