import { expect, test } from 'vitest';
import { dateOf, dayIn, momentIn } from '../../src/base/zones.ts';
import type { ChatMessage } from '../../src/playground/discord/model.ts';
import { runBot, type Scene } from '../support/bots.ts';
import { buttonsOf, rowsOf, textOf } from '../support/reading.ts';
import { hasRedis } from '../support/redis-server.ts';
import type { Defer } from '../support/scratch.ts';
import { movedByBackup, storedText } from '../support/stored.ts';
import { chatWithTime, DAY, MINUTE } from '../support/time.ts';

const ZONE = 'America/Sao_Paulo';
const HOUR = 60 * MINUTE;
const stamp = (at: number) => `<t:${at / 1000}:`;

/** A server in São Paulo, and a night there at 20:00 that is three days away. */
async function club(defer: Defer, scene?: Scene) {
  const stage = await chatWithTime(defer, scene);
  const { chat, discord, pass } = stage;
  await chat.run(chat.ada, 'settings', { timezone: ZONE });
  const now = () => Date.now() + discord.skippedMs;
  const day = dayIn(ZONE, now()) + 3;
  const usual = { name: 'Night', at: `${dateOf(day).toString()} 20:00` };
  const isLobby = (message: ChatMessage) => /Night\n.*Organised by/s.test(textOf(message));
  return {
    ...stage,
    ada: chat.ada,
    ben: chat.ben,
    cleo: chat.cleo,
    day,
    start: momentIn(ZONE, day, 20),
    plan: async (options = {}, by = chat.ada, channel = chat.channel) => {
      const answer = await chat.run(by, 'tournament', { ...usual, ...options }, channel);
      await pass(MINUTE);
      return answer;
    },
    manage: async (by = chat.ada, channel = chat.channel) =>
      chat.press(by, await chat.run(by, 'tournament', {}, channel), 'Manage'),
    lobbies: (channel = chat.channel) => chat.publicMessages(channel).filter(isLobby),
    /** Stops at each wake on the way, so that none is late. */
    passTo: async (moment: number) => {
      while (now() < moment) {
        await stage.settle();
        const [wake] = await stage.store.due(moment, 1);
        await pass(Math.max(0, (wake?.at ?? moment) - now()));
      }
    },
  };
}

test.concurrent('a weekly night is understood, opens by itself, starts and comes round again', async (t) => {
  const { chat, discord, ada, ben, cleo, day, start, plan, lobbies, passTo } = await club(
    t.onTestFinished,
    { store: hasRedis ? 'redis' : 'embedded' },
  );
  const weekday = (language: string) => dateOf(day).toLocaleString(language, { weekday: 'long' });
  await chat.run(ada, 'settings', { language: 'pt-BR' });
  const at = `${weekday('pt-BR')} 20h`;
  const suggestions = await discord.suggest({
    user: ada,
    channel: chat.channel,
    name: 'tournament',
    options: { at },
    focused: 'at',
  });
  expect(suggestions).toEqual([{ name: expect.stringContaining(`20:00 (${ZONE})`), value: at }]);
  await chat.run(ada, 'settings', { language: 'auto' });

  const answer = await plan({ at: `${weekday('en')} 8pm`, repeat: 'weekly' });
  expect(answer.visibleTo).toBe(ada.id);
  expect(textOf(answer)).toContain(`Every ${weekday('en')} at 20:00 (America\\/Sao\\_Paulo)`);
  expect(textOf(answer)).toContain(`Next: ${stamp(start)}`);
  const [lobby] = lobbies() as [ChatMessage];
  expect(textOf(lobby)).toContain(stamp(start));
  expect(discord.messages(chat.channel.id, ada.id).at(-1)?.id).toBe(answer.id);
  // It does not block its channel.
  const other = await chat.run(ada, 'tournament', { format: 'arena' });
  await chat.press(ada, other, 'Cancel');

  for (const player of [ben, cleo]) await chat.press(player, lobby, 'Join');
  await passTo(start - 5 * MINUTE);
  for (const player of [ben, cleo]) await chat.press(player, chat.latest(lobby), 'Check in');
  await passTo(start + MINUTE);
  expect(chat.read(lobby)).toMatch(/Ben.*Cleo/s);
  expect(buttonsOf(chat.latest(lobby)).map(({ label }) => label)).toContain('Withdraw');

  await passTo(start + 6 * DAY - HOUR);
  expect(lobbies()).toHaveLength(1);
  await passTo(start + 6 * DAY + HOUR);
  expect(lobbies().map(textOf)[1]).toContain(stamp(start + 7 * DAY));
});

test.concurrent('an open lobby offers a role that is named later, and its call does not go stale', async (t) => {
  const { chat, discord, ada, ben, start, plan, lobbies, passTo, settle } = await club(
    t.onTestFinished,
  );
  const labels = (message: ChatMessage) =>
    buttonsOf(chat.latest(message)).map(({ label }) => label);
  await plan();
  const [lobby] = lobbies() as [ChatMessage];
  await chat.press(ben, lobby, 'Join');
  await chat.run(ada, 'settings', { event_role: discord.roles.named('Game night').id });
  await settle();
  expect(labels(lobby)).toContain('Event pings');

  await passTo(start - 5 * MINUTE);
  await settle();
  const call = chat.publicMessages().at(-1) as ChatMessage;
  expect(labels(call)).toEqual(['Check in', 'Event pings']);
  await passTo(start + 2 * MINUTE);
  await settle();
  expect(labels(call)).toEqual([]);
  expect(chat.read(call)).toContain(`**Night** · ${stamp(start)}f>`);
  expect(chat.read(lobby)).toContain('too few players came');
});

test.concurrent('a night is skipped once, stopped, resumed and deleted', async (t) => {
  const { chat, ada, ben, start, plan, manage, lobbies, passTo, settle, store } = await club(
    t.onTestFinished,
  );
  const first = await plan({ repeat: 'daily' });
  const [lobby] = lobbies() as [ChatMessage];
  await chat.press(ben, lobby, 'Join');
  expect(textOf(await chat.press(ada, first, 'Skip once'))).toContain(stamp(start + DAY));
  // The same button again, as on an old copy of the message, skips no other night.
  const second = await chat.press(ada, first, 'Skip once');
  await settle();
  expect(chat.read(lobby)).toContain('was cancelled');
  expect(chat.publicMessages().at(-1)?.pinged).toEqual([ben.id]);

  const skipping = await chat.press(ada, second, 'Skip once');
  expect(textOf(skipping)).toContain(`Skipping ${stamp(start + DAY)}`);
  await chat.press(ada, await chat.press(ada, skipping, "Don't skip"), 'Skip once');
  await passTo(start + DAY + 13 * HOUR);
  expect(chat.publicText()).toContain(`There is no **Night** on ${stamp(start + DAY)}`);
  expect(lobbies().map(textOf)[1]).toContain(stamp(start + 2 * DAY));

  const stopped = await chat.press(ada, await manage(), 'Stop');
  expect(rowsOf(stopped)).toEqual([['Resume', 'Delete'], ['All schedules']]);
  await settle();
  const wakes = await store.due(start + 400 * DAY, 100);
  expect(wakes.filter(({ key }) => key.startsWith('schedules:'))).toEqual([]);
  await passTo(start + 4 * DAY - HOUR);
  expect(lobbies()).toHaveLength(2);
  await chat.press(ada, await manage(), 'Resume');
  await settle();
  expect(lobbies().map(textOf)[2]).toContain(stamp(start + 4 * DAY));

  const list = await chat.press(ada, await chat.press(ada, await manage(), 'Stop'), 'Delete');
  expect(textOf(list)).toContain('There are none here yet');
  expect(await storedText(store)).not.toContain('schedules:');
});

test.concurrent('a schedule that nobody joins pauses itself, and a host resumes it', async (t) => {
  const { chat, discord, ada, ben, cleo, start, plan, lobbies, passTo, settle } = await club(
    t.onTestFinished,
  );
  await plan({ repeat: 'daily' });
  await passTo(start + 4 * DAY - HOUR);
  expect(lobbies()).toHaveLength(3);
  const paused = chat.publicMessages().at(-1) as ChatMessage;
  expect(textOf(paused)).toContain('Nobody joined **Night** 3 times in a row');
  expect(textOf(await chat.press(ben, paused, 'Resume'))).toContain('Only a manager or a host');

  const hosts = discord.roles.named('Hosts');
  discord.roles.give(cleo.id, hosts.id);
  await chat.run(ada, 'settings', { host_role: hosts.id });
  expect((await chat.press(cleo, paused, 'Resume')).visibleTo).toBe(cleo.id);
  await settle();
  expect(lobbies().map(textOf)[3]).toContain(stamp(start + 4 * DAY));
});

test.concurrent('what is unclear, or not allowed, is refused with its cause', async (t) => {
  const { chat, ada, ben, day, plan, lobbies } = await club(t.onTestFinished);
  const says = async (options: object, by = ada, channel = chat.channel) => {
    const answer = await chat.run(by, 'tournament', { ...options }, channel);
    expect(answer.visibleTo).toBe(by.id);
    return textOf(answer);
  };
  const on = (days: number) => `${dateOf(day + days).toString()} 20:00`;
  const league = { format: 'league', at: on(0) };
  expect(await says({ at: '8' })).toMatch(/`08:00` or `20:00`.*`Friday 20:00`.*Sao/);
  expect(await says({ at: on(-5) })).toContain('at 20:00 has passed');
  expect(await says({ repeat: 'weekly' })).toContain('Add `at`');
  expect(await says({ at: on(0), start: 5 })).toContain('Leave one out');
  expect(await says({ until: on(9) })).toContain('Only a league');
  expect(await says({ ...league, until: on(9), days: 3 })).toContain('Leave one out');
  expect(await says({ ...league, until: on(-1) })).toContain('from 1 to 60 days');
  expect(await says({ ...league, until: on(9), repeat: 'weekly' })).toContain('1 to 7 days');
  expect(await says({ at: on(0) }, ada, chat.place('backstage'))).toContain('View Channel');
  expect(await says({ at: on(0) }, ben)).toContain('Manage Server');

  await chat.run(ada, 'settings', { tournaments: 'anyone' });
  expect(await says({ at: on(20), repeat: 'daily' }, ben)).toContain('one tournament at a time');
  expect(await says({ at: on(20) }, ben)).toContain('Its lobby opens');
  expect(await says({ at: on(21) }, ben)).toContain('one tournament at a time');
  expect(await says({ at: on(20) })).toContain('scheduled for that time');
  await plan({ format: 'league', until: on(9) });
  expect(lobbies().map(textOf)).toEqual([expect.stringContaining('9 days')]);
  const general = chat.place('general');
  for (let more = 1; more <= 8; more++)
    await says({ at: on(20 + more), name: `${'*'.repeat(40)}@everyone` }, ada, general);
  expect(await says({ at: on(40) })).toContain('has 10 schedules');
  expect(buttonsOf(await chat.run(ada, 'tournament'))).toHaveLength(10);

  // A member sees this channel's alone, and manages only their own.
  const list = await chat.run(ben, 'tournament');
  expect(textOf(list)).toContain('**Night**');
  expect(textOf(list)).not.toContain(general.id);
  expect(buttonsOf(list)).toHaveLength(1);
  const deleted = await chat.press(ben, await chat.press(ben, list, 'Manage'), 'Delete');
  expect(textOf(deleted)).toContain('is gone');
});

test.concurrent('a league closes at the end of the day that was named, though it starts early', async (t) => {
  const { chat, ada, ben, cleo, day, plan, lobbies, settle } = await club(t.onTestFinished);
  await plan({ format: 'league', until: dateOf(day + 9).toString() });
  const [lobby] = lobbies() as [ChatMessage];
  for (const player of [ben, cleo]) await chat.press(player, lobby, 'Join');
  await chat.press(ada, lobby, 'Start');
  await settle();
  expect(chat.read(lobby)).toContain(stamp(momentIn(ZONE, day + 9, 23, 59)));
});

test.concurrent('a change of zone moves an open lobby, with its players', async (t) => {
  const { chat, ada, ben, day, plan, lobbies, manage, pass } = await club(t.onTestFinished);
  await plan({ repeat: 'weekly' });
  await chat.press(ben, lobbies()[0] as ChatMessage, 'Join');
  await chat.run(ada, 'settings', { timezone: 'Asia/Kathmandu' });
  await pass(MINUTE);
  const moved = stamp(momentIn('UTC', day, 14, 15));
  expect(lobbies().map(textOf)).toEqual([expect.stringMatching(`${moved}[^]*Ben`)]);
  expect(textOf(await manage())).toMatch(RegExp(`20:00 \\(Asia.+Kathmandu.*\nNext: ${moved}`));
});

test.concurrent('a lobby that loses its channel goes where the daily goes, and /settings says so', async (t) => {
  const { chat, discord, ada, ben, start, plan, lobbies, manage, passTo, pass } = await club(
    t.onTestFinished,
  );
  const [hall, general] = [discord.addChannel({ name: 'hall' }), chat.place('general')];
  const settings = async () => textOf(await chat.run(ada, 'settings'));
  await chat.run(ada, 'settings', { puzzle_channel: general.id });
  await plan({ repeat: 'weekly' }, ada, hall);
  await chat.press(ben, lobbies(hall)[0] as ChatMessage, 'Join');
  expect(await settings()).not.toContain('**Night**');

  discord.changeChannel(hall.id, { deleted: true });
  expect(await settings()).toContain(`I couldn't post **Night** in <#${hall.id}>`);
  await passTo(start - 20 * MINUTE);
  expect(lobbies(general).map(textOf)).toEqual([expect.stringContaining('Ben')]);

  await chat.press(ada, await manage(), 'Move here');
  await pass(MINUTE);
  await t.expect.poll(() => lobbies(general)).toEqual([]);
  expect(lobbies().map(textOf)).toEqual([expect.stringContaining('Ben')]);
  expect(await settings()).not.toContain('**Night**');
});

test.concurrent('/tournament brings back a deleted lobby, and deleted standings', async (t) => {
  const { chat, discord, ada, plan, settle } = await club(t.onTestFinished);
  await plan();
  await chat.run(ada, 'tournament', { format: 'arena' });
  await settle();
  for (const { id } of chat.publicMessages()) discord.deleteMessage(id);
  await chat.run(ada, 'tournament');
  await settle();
  expect(chat.publicMessages()).toHaveLength(2);
});

test.concurrent('a schedule outlives its organiser and a backup, and goes with the settings', async (t) => {
  const { chat, discord, env, ada, start, plan, lobbies, settle, stop, store } = await club(
    t.onTestFinished,
  );
  const dot = discord.addPerson('Dot');
  discord.roles.give(dot.id, discord.roles.named('Managers').id);
  await plan({ repeat: 'weekly' }, dot);
  await chat.press(dot, await chat.run(dot, 'forget-me'), 'Delete');
  await t.expect.poll(() => storedText(store)).not.toMatch(RegExp(`${dot.id}|"Dot"`));
  await settle();
  await stop();

  // The first night falls in the outage.
  discord.skip(start + 6 * DAY + HOUR - Date.now() - discord.skippedMs);
  const restored = await runBot(t.onTestFinished, await movedByBackup(t.onTestFinished, env));
  await t.expect
    .poll(() => {
      discord.skip(2000);
      return lobbies().map(textOf)[1];
    })
    .toContain(stamp(start + 7 * DAY));
  await t.expect.poll(() => chat.publicText()).toContain(`start **Night** on ${stamp(start)}`);

  await chat.press(ada, await chat.run(ada, 'reset', { what: 'settings' }), 'Reset');
  expect(await storedText(restored.store)).not.toContain('schedules:');
});
