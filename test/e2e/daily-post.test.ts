import { expect, onTestFinished, test, vi } from 'vitest';
import { momentIn } from '../../src/base/zones.ts';
import { settingsKey, settingsKind } from '../../src/discord/server-settings.ts';
import { bucketOf } from '../../src/store/store.ts';
import { transact } from '../../src/store/transaction.ts';
import { runBot, STORES, type StoreName } from '../support/bots.ts';
import { fail, HOUR, MONDAY, onDay, solve } from '../support/puzzles.ts';
import { buttonsOf, textOf } from '../support/reading.ts';
import { MINUTE } from '../support/time.ts';

const SAO_PAULO = 'America/Sao_Paulo';
/** Longer than a lone server waits for its slot. */
const SLOT_MS = 4000;

/** Noon in UTC. */
async function server(storeName?: StoreName, rolls?: number[]) {
  const scene = await onDay(MONDAY, storeName, rolls);
  const { chat, discord, now, store } = scene;
  const general = chat.place('general');
  const key = settingsKey(general.guildId ?? '');
  const wakeAt = async () =>
    (await store().due(Number.MAX_SAFE_INTEGER, 100)).find((due) => due.key === key)?.at ??
    Infinity;
  /** Until the post is neither due nor being made. */
  const settle = () => vi.waitUntil(async () => (await wakeAt()) > now() + 30_000, 10_000);
  return {
    ...scene,
    general,
    wakeAt,
    settle,
    posts: () => chat.publicMessages(general).filter(({ interaction }) => !interaction),
    settings: async (options: Record<string, string | number | boolean>) => {
      const answer = textOf(await chat.run(chat.ada, 'settings', options));
      await settle();
      return answer;
    },
    until: async (day: number, hour: number, zone = 'UTC') => {
      discord.skip(momentIn(zone, scene.today + day, hour) + SLOT_MS - now());
      await settle();
    },
  };
}

const numberOf = (post: Parameters<typeof textOf>[0]) => Number(/#(\d+)/.exec(textOf(post))?.[1]);
/** Each post's day, counted from the first one's. */
const daysOf = (posts: Parameters<typeof textOf>[0][]) =>
  posts.map(numberOf).map((number, _, [first = 0]) => number - first);

test("a manager turns it on in one tap, and it tells of yesterday's puzzle and dice", async () => {
  const rolls = `6666${'1234'.repeat(12)}`.match(/\d/g)?.map(Number);
  const { chat, discord, settle, until } = await server('embedded', rolls);
  const { ada, ben, cleo } = chat;
  const posts = () => chat.publicMessages().filter(({ interaction }) => !interaction);
  const labelsOf = (message: Parameters<typeof buttonsOf>[0]) =>
    buttonsOf(message).map(({ label }) => label);
  await fail(chat, cleo);
  await solve(chat, cleo);
  expect(labelsOf(await solve(chat, ben))).not.toContain('Post it here daily');
  const answer = await chat.press(ada, await solve(chat, ada), 'Post it here daily');
  expect([answer.visibleTo, textOf(answer)]).toEqual([
    ada.id,
    expect.stringContaining(`announced in <#${chat.channel.id}> at **00:00**`),
  ]);
  await settle();
  const [first] = posts();
  if (!first) throw new Error('Nothing was posted');
  let dice = await chat.press(cleo, await chat.press(cleo, first, 'Daily dice'), 'Keep all');
  for (let round = 2; round <= 5; round++)
    dice = await chat.press(cleo, await chat.press(cleo, dice, 'Next round'), 'Keep all');

  await until(1, 0);
  const [, second = first] = posts();
  expect(textOf(second).split('\n').slice(2)).toEqual([
    "**3 players solved yesterday's**",
    'First try: 👑 **Ben**, Ada',
    '2 tries: Cleo',
    '🔥 Server streak: **1 day**',
    "🎲 Yesterday's best dice: **Cleo**, +104",
    '✨ Rolled a Quad: Cleo',
  ]);
  expect(posts().flatMap(({ pinged }) => pinged)).toEqual([]);
  const puzzle = await chat.press(ben, second, 'Solve');
  expect([puzzle.visibleTo, numberOf(puzzle)]).toEqual([ben.id, numberOf(second)]);

  discord.changeChannel(chat.channel.id, { deleted: true });
  const shown = await chat.run(ada, 'settings', {}, chat.place('general'));
  expect(textOf(shown)).toContain("I can't find");
});

test.for(STORES)(
  "it comes once a day at the server's hour, whatever its zone does (%s)",
  async (name) => {
    const { chat, discord, env, general, today, posts, settings, until, wakeAt } =
      await server(name);
    await runBot(onTestFinished, env);
    const typing = { user: chat.ada, channel: general, name: 'settings', focused: 'timezone' };
    expect(await discord.suggest({ ...typing, options: { timezone: 'são p' } })).toEqual([
      { name: `${SAO_PAULO} · 09:00`, value: SAO_PAULO },
    ]);
    expect(await settings({ puzzle_channel: general.id, hour: 10, timezone: 'sao paulo' })).toMatch(
      /at \*\*10:00.*Sao\\_Paulo\*\* \(now 09:00\)/s,
    );
    expect(posts()).toEqual([]);
    expect((await wakeAt()) - momentIn(SAO_PAULO, today, 10)).toBeLessThan(SLOT_MS);
    await until(0, 10, SAO_PAULO);
    expect(daysOf(posts())).toEqual([0]);

    // The same date reaches its hour again, and then the next date has passed its own.
    await settings({ timezone: 'UTC-11' });
    await until(0, 11, '-11:00');
    expect(daysOf(posts())).toEqual([0]);
    await settings({ timezone: 'UTC+14' });
    await settings({ timezone: 'UTC-11', hour: 3 });
    await until(1, 12, '-11:00');
    expect(daysOf(posts())).toEqual([0, 1]);
    await until(2, 3, '-11:00');
    expect(daysOf(posts())).toEqual([0, 1, 2]);
    expect(posts().map(textOf).join()).not.toContain('I was away');

    await settings({ announce: false });
    expect(await wakeAt()).toBe(Infinity);
  },
);

test('a server that sets itself up in its evening, after midnight in UTC, has a post at once', async () => {
  const { general, posts, settings, until } = await server();
  await until(1, 1);
  await settings({ puzzle_channel: general.id, timezone: SAO_PAULO });
  expect(posts()).toHaveLength(1);
  await until(1, 0, SAO_PAULO);
  await until(2, 0, SAO_PAULO);
  // The first was of São Paulo's own date.
  expect(daysOf(posts())).toEqual([0, 1, 2]);
});

test('after an outage it comes late, unless its day is all but over', async () => {
  const { discord, general, posts, settings, settle, until } = await server();
  await settings({ puzzle_channel: general.id });
  await until(1, 15);
  await until(2, 23);
  expect(daysOf(posts())).toEqual([0, 1]);
  discord.skip(HOUR);
  await settle();
  await until(7, 1);
  await until(8, 0);
  expect(daysOf(posts())).toEqual([0, 1, 3, 7, 8]);
  const saysSo = posts().map((post) => textOf(post).includes('I was away'));
  expect(saysSo).toEqual([false, false, true, true, false]);
});

test.for([
  ['lose-reply', MINUTE],
  ['lose-reply', HOUR],
  ['drop', HOUR],
] as const)('after a %s and a restart %i ms later, there is one post', async ([effect, ms]) => {
  const { chat, discord, general, posts, restart, settle } = await server();
  const hit = new Promise<void>((onHit) =>
    discord.fault({ method: 'POST', path: /messages$/, effect, onHit }),
  );
  await chat.run(chat.ada, 'settings', { puzzle_channel: general.id });
  await hit;
  await restart();
  discord.skip(ms);
  await settle();
  expect(posts()).toHaveLength(1);
});

test('servers that an earlier release woke together take turns, that night and the next', async () => {
  const { discord, store, today, now } = await server();
  const channels = Array.from({ length: 40 }, () =>
    discord.addChannel({ name: 'daily', guildId: discord.newId() }),
  );
  for (const { id: channelId, guildId = '' } of channels) {
    const released = { announce: { channelId, locale: 'en-US' }, announcedDay: today };
    await transact(store(), bucketOf(guildId), async (transaction) =>
      transaction.put(settingsKind, settingsKey(guildId), released),
    );
  }
  const posted = () => channels.map(({ id }) => discord.messages(id, '').length);
  const slots = async () =>
    (await store().due(Number.MAX_SAFE_INTEGER, 999))
      .filter(({ key }) => key.startsWith('settings:'))
      .map(({ at }) => at);
  const midnight = momentIn('UTC', today + 1);
  discord.skip(midnight - now());
  await vi.waitUntil(async () => (await slots()).every((at) => at > midnight), 10_000);
  expect(posted().filter(Boolean).length).toBeLessThan(channels.length / 2);
  await vi.waitUntil(async () => {
    discord.skip(1000);
    return (await slots()).every((at) => at > midnight + HOUR);
  }, 20_000);
  expect(posted()).toEqual(channels.map(() => 1));
  const next = await slots();
  const gaps = next.slice(1).map((at, before) => at - (next[before] ?? 0));
  expect(Math.min(...gaps)).toBeGreaterThanOrEqual(50);
});

test('where there is no server, a day goes by the zone in /preferences', async () => {
  const { chat } = await server();
  const { ben } = chat;
  const dm = chat.place('Ada and Ben');
  const number = numberOf(await chat.run(ben, 'puzzle'));
  expect(textOf(await chat.run(ben, 'preferences', { timezone: 'Brazil' }))).toContain('several');
  expect(textOf(await chat.run(ben, 'preferences', { timezone: 'gmt+13' }))).toContain(
    '**UTC+13** (now 01:00)',
  );
  expect(numberOf(await chat.run(ben, 'puzzle', {}, dm))).toBe(number + 1);
  expect(numberOf(await chat.run(ben, 'puzzle'))).toBe(number);
});
