import { REST, Routes } from 'discord.js';
import { expect, test, vi } from 'vitest';
import { StandIn } from '../../../src/playground/discord/stand-in.ts';
import { many, outcome, setUp } from './fixture.ts';

test('a port in use rejects, and other paths go to the fallback', async () => {
  const { discord } = await setUp({ fallback: (request, response) => response.end(request.url) });
  const port = Number(new URL(discord.url).port);
  await expect(StandIn.start({ port })).rejects.toMatchObject({ code: 'EADDRINUSE' });
  expect(await (await fetch(`${discord.url}/page.js`)).text()).toBe('/page.js');
});

test('a snapshot carries the chat, its pictures and its tokens over a restart', async () => {
  const before = await setUp();
  const { games, ada } = before;
  const sent = before.play();
  await before.callback(sent, 4, { content: 'Before' });
  const { attachments } = await before.post({}, games, [{ name: 'a.txt', data: 'abc' }]);

  const after = await setUp({ saved: JSON.parse(JSON.stringify(before.discord.snapshot())) });
  expect(after.discord.messages(games.id, ada.id)).toEqual(
    before.discord.messages(games.id, ada.id),
  );
  expect(after.discord.commands()).toEqual(before.discord.commands());
  expect(after.discord.image(attachments[0]?.id ?? '')?.data.toString()).toBe('abc');
  expect((await after.editReply(sent, { content: 'After' })).content).toBe('After');
});

test('a listener hears of changes until it is removed', async () => {
  const { discord, post } = await setUp();
  const listener = vi.fn();
  const stop = discord.onChange(listener);
  const { id } = await post({ content: 'Hi' });
  discord.deleteMessage(id);
  discord.addPerson('Dev');
  stop();
  discord.addPerson('Eve');
  expect(listener.mock.calls).toEqual([[id], [id], [undefined]]);
});

test("the 51st request in a second is limited, but an interaction's is not", async () => {
  const { discord, play, callback } = await setUp();
  // A frozen clock keeps all the requests in one window on a slow machine too.
  const time = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 1000);
  const headers = { authorization: `Bot ${discord.token}` };
  const replies = await Promise.all(
    many(51, () => fetch(`${discord.apiUrl}/v10/users/@me`, { headers })),
  );
  const exempt = await outcome(callback(play(), 5));
  time.mockRestore();

  const limited = replies.filter(({ status }) => status === 429);
  expect(limited.map((reply) => Object.fromEntries(reply.headers))).toMatchObject([
    { 'retry-after': '1', 'x-ratelimit-global': 'true', 'x-ratelimit-scope': 'global' },
  ]);
  expect(await limited[0]?.json()).toMatchObject({ global: true, retry_after: 1 });
  expect(exempt).toBe('accepted');
});

test('latency delays a request, and without a log it is still counted', async () => {
  const { discord, play, callback } = await setUp({ latencyMs: 40, record: false });
  const sent = play();
  await callback(sent, 5);
  expect(await sent.answered).toMatchObject({ afterMs: expect.toSatisfy((ms) => ms >= 39) });
  expect([discord.requests, discord.requestCount]).toEqual([[], 2]);
});

test('discord.js retries through injected 500s and a 429', async () => {
  const { discord, post } = await setUp();
  const rest = new REST({ api: discord.apiUrl }).setToken(discord.token);
  discord.fault({ method: 'GET', path: /^\/users\/@me$/, times: 2, effect: { status: 500 } });
  discord.fault({ method: 'GET', effect: { status: 429, retryAfter: 0.05 } });
  await post({ content: 'Spared' });
  await rest.get(Routes.user());
  expect(discord.requests.slice(1).map(({ status }) => status)).toEqual([200, 500, 500, 429, 200]);
});

test('an endless fault lasts until it is removed', async () => {
  const { discord, post } = await setUp();
  const remove = discord.fault({ times: Infinity, effect: { status: 403, code: 50013 } });
  const attempt = () => outcome(post({ content: 'Hi' }));
  expect([await attempt(), await attempt()]).toEqual(['403 50013', '403 50013']);
  expect(discord.requests.at(-1)).toMatchObject({ method: 'POST', status: 403, code: 50013 });
  remove();
  expect(await attempt()).toBe('accepted');
});

test.each([
  ['drop', 0],
  ['hang', 0],
  ['lose-reply', 1],
  [{ delayMs: 400 }, 1],
] as const)('with %o the client fails and %i message is posted', async (effect, posted) => {
  const { discord, ada, games } = await setUp();
  const rest = new REST({ api: discord.apiUrl, retries: 0 }).setToken(discord.token);
  const patience = new AbortController();
  const isSlow = effect !== 'drop' && effect !== 'lose-reply';
  // Counted from the request's arrival, which a busy machine delays.
  const onHit = vi.fn(() => isSlow && setTimeout(() => patience.abort(), 100));
  discord.fault({ effect, onHit });
  const request = rest.post(Routes.channelMessages(games.id), {
    body: { content: 'Hi' },
    signal: patience.signal,
  });
  await expect(request).rejects.toThrow(/closed|aborted/);
  await expect.poll(() => discord.requestCount).toBe(2);
  expect(discord.messages(games.id, ada.id)).toHaveLength(posted);
  expect(onHit).toHaveBeenCalledOnce();
});

test("a callback whose reply is lost to a reset surfaces as discord.js's own retry", async () => {
  const { discord, play } = await setUp();
  const { id, token, answered } = play();
  discord.fault({ effect: 'lose-reply', reset: true });
  const request = new REST({ api: discord.apiUrl }).post(Routes.interactionCallback(id, token), {
    body: { type: 5 },
    auth: false,
  });
  expect(await outcome(request)).toBe('400 40060');
  expect(await answered).toMatchObject({ type: 5 });
});
