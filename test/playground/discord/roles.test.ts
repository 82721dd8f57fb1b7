import { once } from 'node:events';
import { PermissionFlagsBits, Routes } from 'discord.js';
import { expect, test } from 'vitest';
import { logIn, many, outcome, PLAY, setUp, V2 } from './fixture.ts';

test('the bot gives only an ordinary role below its own, and only with Manage Roles', async () => {
  const { discord, rest, ada, ben, games } = await setUp();
  const { roles } = discord;
  const guildId = games.guildId ?? '';
  const route = (name: string, id = ada.id) =>
    Routes.guildMemberRole(guildId, id, roles.named(name).id);
  const give = (name: string, id?: string) => outcome(rest.put(route(name, id)));

  expect(await give('Champion')).toBe('accepted');
  expect(roles.named('Champion').holders).toEqual([ada.id]);
  await rest.delete(route('Champion'));
  expect(roles.named('Champion').holders).toEqual([]);
  expect([await give('Veterans'), await give('Fours')]).toEqual(['403 50013', '403 50013']);
  expect(await give('@everyone')).toBe('404 10011');
  roles.leave(guildId, ben.id);
  expect(await give('Champion', ben.id)).toBe('404 10007');
  roles.letBotManage(guildId, false);
  expect(await give('Champion')).toBe('403 50013');
});

test('a role is pinged only if the message allows it, and the bot may mention it', async () => {
  const { discord, post, ben, games } = await setUp();
  const { id } = discord.roles.named('Champion');
  discord.roles.give(ben.id, id);
  const ping = async (roles: string[]) =>
    (await post({ content: `<@&${id}>`, allowed_mentions: { parse: [], roles } })).pinged;
  expect([await ping([id]), await ping([])]).toEqual([[ben.id], []]);
  discord.roles.change(games.guildId ?? '', { permissions: PermissionFlagsBits.SendMessages });
  expect(await ping([id])).toEqual([]);
  discord.roles.change(id, { mentionable: true });
  expect(await ping([id])).toEqual([ben.id]);
});

test('autocomplete takes only suggestions, and 25 at most', async () => {
  const { discord, rest, ada, games, callback } = await setUp();
  const options = [{ type: 3, name: 'city', description: 'Where', autocomplete: true }];
  await rest.put(Routes.applicationCommands(discord.bot.id), { body: [{ ...PLAY, options }] });
  const { ws } = await logIn(discord);
  const typing = { user: ada, channel: games, name: 'play', focused: 'city' };
  const sent = discord.command({ ...typing, options: { city: 'be' } });
  const [{ type, data }] = await once(ws, 'INTERACTION_CREATE');
  expect([type, data.options]).toEqual([
    4,
    [{ name: 'city', type: 3, value: 'be', focused: true }],
  ]);

  const choices = many(26, (at) => ({ name: `${at}`, value: `${at}` }));
  expect(await outcome(callback(sent, 4, { content: 'No' }))).toMatch(/^400 50035/);
  expect(await outcome(callback(sent, 8, { choices }))).toMatch(/^400 50035/);
  await callback(sent, 8, { choices: choices.slice(1) });
  expect(await sent.answered).toMatchObject({ type: 8, choices: choices.slice(1) });
});

test('a file is found only by a plain name', async () => {
  const { post, games } = await setUp();
  const send = (name: string) => {
    const components = [{ type: 13, file: { url: `attachment://${name}` } }];
    return outcome(post({ flags: V2, components }, games, [{ name, data: 'a,b' }]));
  };
  expect(await send('table-1.csv')).toBe('accepted');
  expect(await send('São Paulo.csv')).toMatch(/^400 50035/);
});
