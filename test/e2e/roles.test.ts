import { PermissionFlagsBits as Flags } from 'discord.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { crownChampions } from '../../src/features/roles/champions.ts';
import type { Person } from '../../src/playground/discord/model.ts';
import { bucketOf } from '../../src/store/store.ts';
import { transact } from '../../src/store/transaction.ts';
import { roleButton } from '../../src/ui/role-button.ts';
import { translatorFor } from '../../src/ui/translator.ts';
import { runBot } from '../support/bots.ts';
import { buttonsOf, textOf } from '../support/reading.ts';
import { chatWithTime, MINUTE } from '../support/time.ts';

async function club() {
  const scene = await chatWithTime(onTestFinished);
  const { chat, discord, store } = scene;
  const { roles } = discord;
  const guildId = chat.channel.guildId ?? '';
  const anyMessage = await chat.run(chat.ada, 'dice');
  return {
    ...scene,
    roles,
    guildId,
    idOf: (name: string) => roles.named(name).id,
    holders: (name: string) => roles.named(name).holders.toSorted(),
    settings: async (options = {}, by = chat.ada) =>
      textOf(await chat.run(by, 'settings', options)),
    toggle: async (user: Person, purpose: 'event' | 'challenge' = 'event') => {
      const { id } = roleButton(purpose, translatorFor());
      const answer = await chat.answerTo(chat.clickId(user, anyMessage, id));
      expect([answer.visibleTo, answer.pinged]).toEqual([user.id, []]);
      return textOf(answer);
    },
    crown: (...people: Person[]) =>
      transact(store, bucketOf(guildId), (transaction) => {
        const ids = people.map(({ id }) => id);
        return crownChampions(transaction, guildId, ids, Date.now() + discord.skippedMs);
      }),
    stored: async () => {
      let all = '';
      for await (const { key, text } of store.documents()) all += key + text;
      return all;
    },
  };
}

test('a role is refused when it is named if Fours would never hand it out', async () => {
  const { chat, discord, roles, guildId, idOf, settings } = await club();
  const before = await settings();
  const pinner = roles.add(guildId, { name: 'Pinners' }).id;
  discord.changeChannel(chat.channel.id, { grants: { [pinner]: `${Flags.ManageMessages}` } });
  const boosters = roles.add(guildId, { name: 'Boosters', managed: true }).id;
  const above = roles.add(guildId, { name: 'Founders', position: 99 }).id;
  for (const [options, why] of [
    [{ event_role: idOf('Moderators'), seconds: 45 }, 'moderation rights'],
    [{ challenge_role: pinner }, 'moderation rights'],
    [{ champion_role: above }, "couldn't give"],
    [{ champion_role: boosters }, 'belongs to an app'],
    [{ host_role: guildId }, "everyone's"],
    [{ host_role: idOf('Hosts'), event_role: idOf('Hosts') }, 'a role of its own'],
    [{ host_role: idOf('Hosts'), remove_role: 'host_role' }, 'not both'],
  ] as const) {
    expect(await settings(options)).toContain(why);
  }
  const clerks = roles.add(guildId, {
    name: 'Clerks',
    position: 50,
    permissions: Flags.ManageGuild,
  });
  roles.give(chat.ben.id, clerks.id);
  expect(await settings({ event_role: idOf('Game night') }, chat.ben)).toContain("couldn't give");
  expect((await settings()).replace(/now [\d:]+/, '')).toBe(before.replace(/now [\d:]+/, ''));

  // Discord gives a new role all that @everyone has, Mention Everyone included.
  const permissions = BigInt(roles.named('@everyone').permissions);
  const fresh = roles.add(guildId, { name: 'new role', permissions }).id;
  expect(await settings({ event_role: fresh })).toContain(`Events ping: <@&${fresh}>`);
  expect(await settings({ remove_role: 'event_role' })).not.toContain(fresh);
  roles.setOwner(guildId, chat.ben.id);
  expect(await settings({ champion_role: above }, chat.ben)).toContain('I must rank above it');
});

test('a member takes and drops a role, and /settings says when it is of no use', async () => {
  const { chat, discord, roles, guildId, idOf, holders, settings, toggle } = await club();
  const { ben } = chat;
  const role = idOf('Game night');
  expect(await toggle(ben)).toContain('no longer has a role');
  expect(await settings({ event_role: role })).not.toContain('⚠️');
  expect([await toggle(ben), holders('Game night')]).toEqual([
    expect.stringContaining('You have'),
    [ben.id],
  ]);
  expect([await toggle(ben), holders('Game night')]).toEqual([
    expect.stringContaining('no longer have'),
    [],
  ]);

  discord.fault({ path: /^\/guilds/, effect: { status: 500 } });
  expect(await settings()).toContain("didn't let me check");
  roles.change(role, { mentionable: false });
  roles.change(guildId, { permissions: Flags.ViewChannel | Flags.SendMessages });
  expect(await settings()).toContain("pings don't reach");
  roles.delete(role);
  expect(await settings()).toContain('has been deleted');
});

test('a role is checked again when it is given, and /settings has the fix', async () => {
  const { chat, discord, roles, guildId, idOf, holders, settings, toggle } = await club();
  const { ada, ben } = chat;
  const role = idOf('Game night');
  await settings({ event_role: role });
  const { position } = roles.named('Game night');
  const power = Flags.ManageGuild | Flags.ManageRoles;
  const faults: [string, (isBroken: boolean) => void][] = [
    ['moderation rights', (on) => roles.change(role, { permissions: on ? Flags.BanMembers : 0n })],
    ['I must rank above it', (on) => roles.change(role, { position: on ? 7 : position })],
    ['I need Manage Roles', (on) => roles.letBotManage(guildId, !on)],
    [
      'named by someone who has Manage Roles',
      (on) => roles.change(idOf('Managers'), { permissions: on ? Flags.ManageGuild : power }),
    ],
  ];
  for (const [fix, set] of faults) {
    set(true);
    expect([await toggle(ben), holders('Game night')]).toEqual([
      expect.stringContaining('Ask a manager'),
      [],
    ]);
    const shown = await chat.run(ada, 'settings');
    expect(textOf(shown)).toContain(fix);
    const asked = buttonsOf(shown).map((link) => new URL(link.url ?? '').searchParams);
    expect(asked.map((link) => BigInt(link.get('permissions') ?? 0) & Flags.ManageRoles)).toEqual(
      fix === 'I need Manage Roles' ? [Flags.ManageRoles] : [],
    );
    set(false);
  }
  expect(discord.requests.filter(({ status }) => status === 403)).toEqual([]);
});

test('a crowd that asks at once all get the role, a few at a time', async () => {
  const { discord, idOf, holders, settings, toggle } = await club();
  await settings({ event_role: idOf('Game night') });
  const crowd = discord.addPeople(8);
  const answers = await Promise.all(crowd.map((person) => toggle(person)));
  expect(answers.filter((answer) => answer.includes('shortly')).length).toBeGreaterThan(1);
  await vi.waitUntil(
    () => {
      discord.skip(1000);
      return holders('Game night').length === crowd.length;
    },
    { timeout: 10_000, interval: 100 },
  );
});

test('challenges may ping a role that its manager cannot give, and nobody gets it from Fours', async () => {
  const { chat, roles, guildId, holders, settings, toggle } = await club();
  const { id } = roles.add(guildId, { name: 'Founders', position: 99 });
  expect(await settings({ challenge_role: id })).toContain(`Open challenges ping: <@&${id}>`);
  expect(await toggle(chat.ben, 'challenge')).toContain('Ask a manager');
  expect(holders('Founders')).toEqual([]);
});

test('a change that Discord fails is made later, by another process, and the last wish wins', async () => {
  const { chat, env, discord, stop, idOf, holders, settings, toggle, crown } = await club();
  const { ada, ben, cleo } = chat;
  await settings({ event_role: idOf('Game night'), champion_role: idOf('Champion') });
  const mend = discord.fault({ path: /\/roles\//, effect: { status: 500 }, times: Infinity });
  expect(await toggle(ben)).toContain('shortly');
  await crown(ada);
  await crown(cleo);
  await stop();
  mend();
  await runBot(onTestFinished, env);
  discord.skip(MINUTE);
  await vi.waitFor(
    () => expect([holders('Game night'), holders('Champion')]).toEqual([[ben.id], [cleo.id]]),
    10_000,
  );
});

test("the champion's role moves, waits for a fix, follows a new name, and is forgotten", async () => {
  const scene = await club();
  const { chat, roles, guildId, idOf, holders, settings, crown, settle, pass, stored } = scene;
  const { ada, ben, cleo } = chat;
  await crown(ben);
  expect(await stored()).not.toContain('champions:');
  await settings({ champion_role: idOf('Champion') });
  await crown(ben, cleo);
  await settle();
  expect(holders('Champion')).toEqual([ben.id, cleo.id]);

  roles.letBotManage(guildId, false);
  await crown(cleo);
  await vi.waitUntil(() => stored().then((all) => !/"tries":0|isBusy/.test(all)), 10_000);
  expect(holders('Champion')).toEqual([ben.id, cleo.id]);
  roles.letBotManage(guildId);
  scene.discord.skip(MINUTE);
  await pass(0);
  expect(holders('Champion')).toEqual([cleo.id]);

  await settings({ champion_role: idOf('Hosts') });
  await settle();
  expect([holders('Champion'), holders('Hosts')]).toEqual([[], [cleo.id]]);
  for (const user of [cleo, ada])
    await chat.press(user, await chat.run(user, 'forget-me'), 'Delete');
  await settle();
  expect(holders('Hosts')).toEqual([]);
  expect(await stored()).not.toMatch(new RegExp(`${cleo.id}|sponsor:`));
  await chat.press(ada, await chat.run(ada, 'reset', { what: 'settings' }), 'Reset');
  expect(await stored()).not.toContain('champions:');
});

test("a role that is put to a new use does not inherit its old sponsor's rights", async () => {
  const { chat, roles, guildId, idOf, settings, toggle, holders, pass } = await club();
  await settings({ champion_role: idOf('Champion') });
  const clerks = roles.add(guildId, { name: 'Clerks', permissions: Flags.ManageGuild });
  roles.give(chat.ben.id, clerks.id);
  await settings({ remove_role: 'champion_role', challenge_role: idOf('Champion') }, chat.ben);
  await toggle(chat.cleo, 'challenge');
  await pass(MINUTE);
  expect(holders('Champion')).toEqual([]);
});
