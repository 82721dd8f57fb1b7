import { REST, Routes } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { identify } from '../../src/app/process/identify.ts';
import { missingInstallSettings, Registration } from '../../src/discord/registration.ts';
import { Chat } from '../support/chat.ts';

async function setUp() {
  const { discord, channel } = await Chat.start(onTestFinished);
  const rest = new REST({ api: discord.apiUrl }).setToken(discord.token);
  const application = async () => (await identify(discord.token, discord.apiUrl)).application;
  const register = async (fields: object, guildId?: string) => {
    const definition = { name: 'play', description: 'Play', ...fields };
    return new Registration(rest, await application(), [definition], guildId).register();
  };
  return { discord, rest, register, application, guildId: channel.guildId };
}

const option = (fields: object) => ({
  options: [{ type: 4, name: 'size', description: 'Size', ...fields }],
});

test.each([
  [{}, { description_localizations: { id: 'Main' } }],
  [{}, { nsfw: true }],
  [option({ required: false, choices: [] }), option({ min_value: 0 })],
  [option({ type: 7 }), option({ type: 7, channel_types: [0] })],
  [option({ name_localizations: {} }), option({ name_localizations: { fr: 'taille' } })],
])('%j and %j are told apart, and each is written once', async (before, after) => {
  const { register } = await setUp();
  const writes = [];
  for (const fields of [before, before, after, after, before]) writes.push(await register(fields));
  expect(writes).toEqual([true, false, true, false, true]);
});

test("an Activity's Entry Point command is kept", async () => {
  const { discord, rest, register, guildId } = await setUp();
  const route = Routes.applicationCommands(discord.bot.id);
  await rest.put(route, { body: [{ type: 4, name: 'launch', description: '', handler: 2 }] });
  const [launch] = discord.registered();
  await expect(rest.put(route, { body: [] })).rejects.toMatchObject({ code: 50240 });

  expect([await register({}), await register({})]).toEqual([true, false]);
  expect(discord.registered()).toEqual([expect.objectContaining({ name: 'play' }), launch]);
  expect([await register({}, guildId), await register({}, guildId)]).toEqual([true, false]);
  expect(discord.registered()).toEqual([launch]);
});

test("install settings add to the host's own, and leave a private bot alone", async () => {
  const { discord, rest, application } = await setUp();
  discord.portal.installParams[0] = { scopes: ['bot'], permissions: '64' };
  expect(missingInstallSettings({ ...(await application()), bot_public: false })).toBeUndefined();
  const body = missingInstallSettings(await application());
  await rest.patch(Routes.currentApplication(), { body });
  expect(discord.portal.installParams).toEqual({
    0: {
      scopes: ['bot', 'applications.commands'],
      permissions: String(64 + 2 ** 10 + 2 ** 11 + 2 ** 15 + 2 ** 35 + 2 ** 38),
    },
    1: { scopes: ['applications.commands'], permissions: '0' },
  });
  expect(discord.portal.installs).toEqual([0, 1]);
  expect(missingInstallSettings(await application())).toBeUndefined();
});
