import { expect, onTestFinished, test } from 'vitest';
import { createLog } from '../../src/config/log.ts';
import { parseSettings } from '../../src/config/settings.ts';
import { bucketAt } from '../../src/play/place.ts';
import { SIGN_IN_LIMITS } from '../../src/web/activity/sign-in.ts';
import { withActivity } from '../support/activity.ts';
import { runBot } from '../support/bots.ts';
import { PageSocket, pageSettings } from '../support/pages.ts';
import { buttonsOf, textOf } from '../support/reading.ts';
import { hasRedis } from '../support/redis-server.ts';
import { MINUTE } from '../support/time.ts';

const LINKS = ['Play on the page', 'Watch'];
const labelsOf = (message: Parameters<typeof buttonsOf>[0]) =>
  buttonsOf(message).map(({ label }) => label);
const open = (url: string, pass: string) => PageSocket.open(onTestFinished, `${url}/play#${pass}`);

test.for([{ isEnabled: false }, { secret: '' }])('with %o, only links are offered', async (how) => {
  const { chat, offerTo } = await withActivity(onTestFinished, how);
  expect(labelsOf(await offerTo(chat.ada))).toEqual(LINKS);
});

test('the button comes beside the links, wherever Discord allows an Activity', async () => {
  const { chat, discord, offerTo } = await withActivity(onTestFinished);
  const { ada, ben, channel } = chat;
  const { guildId } = channel;
  expect(labelsOf(await offerTo(ada))).toEqual([...LINKS, 'Open in Discord']);
  for (const how of [
    { parentId: channel.id },
    { isAnnouncement: true },
    { forbidsActivities: true },
  ]) {
    const board = await chat.startMatch(
      ada,
      ben,
      discord.addChannel({ name: 'x', guildId, ...how }),
    );
    expect(labelsOf(await offerTo(ada, board))).toEqual(LINKS);
  }
});

test('a launch that Discord refuses is answered with the links', async () => {
  const { chat, discord, offerTo } = await withActivity(onTestFinished);
  const offer = await offerTo(chat.ada);
  discord.portal.hasActivities = false;
  const answer = await chat.press(chat.ada, offer, 'Open in Discord');
  expect(textOf(answer)).toContain("Discord didn't open it");
  expect([answer.visibleTo, labelsOf(answer)]).toEqual([chat.ada.id, LINKS]);
});

test('a player gets a seat and anyone else a view, each of the game that they launched', async () => {
  const { chat, env, board, launch, signIn } = await withActivity(onTestFinished);
  const other = await chat.drop(await chat.startMatch(chat.ada, chat.cleo), '7', chat.ada);
  expect(await launch(chat.ada, other)).toMatchObject({ type: 12 });
  await launch(chat.cleo, board);
  const gameOf = async (person = chat.ada) =>
    (await open(env.PUBLIC_URL, (await signIn(person)).launched)).game;
  expect(await gameOf(chat.ada)).toMatchObject({ moves: '7', you: 'red' });
  const view = await gameOf(chat.cleo);
  expect([view.moves, view.you]).toEqual(['', undefined]);
});

test("after Discord's own Launch, a person is offered their games in that server alone", async () => {
  const { chat, discord, signIn } = await withActivity(onTestFinished);
  const elsewhere = discord.addChannel({ name: 'far', guildId: discord.newId() });
  await chat.run(chat.ada, 'dice');
  const here = await signIn(chat.ada);
  expect(here.launched).toBeUndefined();
  expect(here.games).toMatchObject([
    { red: { name: 'Ada' }, black: { name: 'Ben' }, isYourTurn: true },
  ]);
  expect((await signIn(chat.ada, elsewhere)).games).toEqual([]);
  expect((await signIn(chat.cleo)).games).toEqual([]);
});

test('it works in a direct message', async () => {
  const { chat, discord, launch, signIn } = await withActivity(onTestFinished);
  const direct = discord.addChannel({
    name: 'two',
    kind: 'dm',
    members: [chat.ada.id, chat.ben.id],
  });
  await launch(chat.ben, await chat.startMatch(chat.ada, chat.ben, direct));
  const { launched, games } = await signIn(chat.ben, direct);
  expect(games).toMatchObject([{ pass: launched, isYourTurn: false }]);
});

test.skipIf(!hasRedis)('any process finds the game that another launched', async () => {
  const { chat, env, board, launch, signIn } = await withActivity(onTestFinished, {
    store: 'redis',
  });
  await chat.drop(board, '4');
  await launch(chat.cleo);
  const second = await pageSettings();
  await runBot(onTestFinished, { ...env, ...second });
  const { launched } = await signIn(chat.cleo, chat.channel, second.PUBLIC_URL);
  expect((await open(second.PUBLIC_URL, launched)).game.moves).toBe('4');
});

test('a launch leaves the store after five minutes, or at /forget-me', async () => {
  const { chat, discord, bot, launch } = await withActivity(onTestFinished);
  const { cleo, channel } = chat;
  const bucket = bucketAt({ guildId: channel.guildId, channelId: channel.id });
  const stored = async () => (await bot.store.read(bucket, [`launch:${cleo.id}:${channel.id}`]))[0];
  await launch(cleo);
  expect(await stored()).toBeDefined();
  await chat.press(cleo, await chat.run(cleo, 'forget-me'), 'Delete');
  await expect.poll(stored).toBeUndefined();
  await launch(cleo);
  expect(await stored()).toBeDefined();
  discord.skip(5 * MINUTE);
  await expect.poll(stored).toBeUndefined();
});

test('only Discord is believed on who is there', async () => {
  const { chat, discord, post } = await withActivity(onTestFinished);
  const { activities } = discord;
  const instanceId = activities.join(chat.ada, chat.channel);
  const code = activities.authorize(chat.ada);
  const { session } = await post({ instanceId, code });
  expect(await post({ instanceId, session })).toMatchObject({ status: 200, games: [{}] });
  const refusals = await Promise.all([
    post({ instanceId, code }),
    post({ instanceId, code: activities.authorize(chat.ben), userId: chat.ada.id }),
    post({ instanceId: 'i-1-pc-2', code: activities.authorize(chat.ada) }),
    post({ instanceId, session: { ...session, seal: 'none' } }),
  ]);
  expect(refusals).toEqual(Array(4).fill({ status: 403, failure: 'refused' }));
});

test('a newcomer whom Discord lists a moment late gets in', async () => {
  const { chat, discord, signIn } = await withActivity(onTestFinished);
  discord.fault({ path: /activity-instances/, effect: { status: 404 }, times: 1 });
  expect(await signIn(chat.ada)).toMatchObject({ status: 200 });
});

test('sign-in has limits, and what is over them costs Discord no request', async () => {
  const { chat, discord, post, signIn } = await withActivity(onTestFinished);
  const asked = () => discord.requests.filter(({ path }) => /oauth2|instances/.test(path)).length;
  expect((await post({ instanceId: 'i', code: 'x'.repeat(SIGN_IN_LIMITS.bytes) })).status).toBe(
    413,
  );
  for (const body of [null, {}, { instanceId: '../emojis', code: 'x' }])
    expect((await post(body)).status).toBe(400);
  const unsealed = { instanceId: 'i', session: { accessToken: 'x', seal: 'x' } };
  await Promise.all(Array.from({ length: SIGN_IN_LIMITS.requests }, () => post(unsealed)));
  expect(await signIn(chat.ada)).toEqual({ status: 429, failure: 'busy' });
  expect(asked()).toBe(0);
  discord.skip(SIGN_IN_LIMITS.perMs + 1);
  expect((await signIn(chat.ada)).status).toBe(200);
});

test("a wrong secret and Discord's outage are told apart", async () => {
  const { chat, discord, signIn } = await withActivity(onTestFinished, { secret: 'old' });
  expect(await signIn(chat.ada)).toEqual({ status: 503, failure: 'off' });
  discord.fault({ path: /oauth2/, effect: { status: 500 } });
  expect(await signIn(chat.ada)).toEqual({ status: 503, failure: 'unreachable' });
});

test('the client secret never reaches the log', () => {
  let written = '';
  const log = createLog(parseSettings({ DISCORD_CLIENT_SECRET: 'very-secret' }), {
    write: (text) => (written += text),
  });
  log.error(new Error('client_secret=very-secret'));
  expect(written).toContain('client_secret=[hidden]');
  expect(written).not.toContain('very-secret');
});
