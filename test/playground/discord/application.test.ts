import { Routes } from 'discord.js';
import { expect, test } from 'vitest';
import type { Emoji } from '../../../src/playground/discord/model.ts';
import { button, logIn, many, outcome, PLAY, row, setUp } from './fixture.ts';

const option = (name: string, extra: object = {}) => ({
  type: 3,
  name,
  description: 'x',
  ...extra,
});
const command = (name: string, ...options: object[]) => ({ name, description: 'x', options });
const choices = (count: number) =>
  many(count, (n) => ({ name: 'x'.repeat(100), value: `${n}`.padEnd(100) }));
const image = (bytes: number) => `data:image/png;base64,${Buffer.alloc(bytes).toString('base64')}`;

test('commands come back as Discord keeps them, with a new version only after a change', async () => {
  const { discord, rest } = await setUp();
  const path = Routes.applicationCommands(discord.bot.id);
  const [first] = discord.registered();
  expect(await rest.get(path)).toEqual([
    {
      ...PLAY,
      options: [{ type: 6, name: 'opponent', description: 'Who' }, PLAY.options[1]],
      id: first?.id,
      version: first?.version,
      application_id: discord.bot.id,
      type: 1,
      default_member_permissions: null,
      dm_permission: true,
      contexts: null,
      integration_types: [0, 1],
      nsfw: false,
    },
  ]);
  expect(await rest.put(path, { body: [PLAY] })).toEqual([first]);

  await rest.put(path, { body: [{ ...PLAY, name_localizations: { fr: 'jouer' } }] });
  expect(discord.registered()[0]?.id).toBe(first?.id);
  expect(discord.registered()[0]?.version).not.toBe(first?.version);
  expect(JSON.stringify(await rest.get(path))).not.toContain('jouer');
  const query = new URLSearchParams({ with_localizations: 'true' });
  expect(await rest.get(path, { query })).toMatchObject([{ name_localizations: { fr: 'jouer' } }]);
});

test("a server's commands are a scope of their own, with 200 creates a day", async () => {
  const { discord, rest, games } = await setUp();
  const put = (body: object[], guildId = games.guildId ?? '') =>
    outcome(rest.put(Routes.applicationGuildCommands(discord.bot.id, guildId), { body }));
  await put([command('local')]);
  expect(discord.commands(games.guildId).map(({ name }) => name)).toEqual(['play', 'local']);
  expect(discord.registered(games.guildId).map(({ name }) => name)).toEqual(['local']);
  expect(await put([], discord.newId())).toBe('403 50001');
  expect(await put(many(100, (n) => command(`a${n}`)))).toBe('accepted');
  expect(await put(many(100, (n) => command(`b${n}`)))).toBe('400 30034');
});

test.each([
  ['an uppercase name', [command('Play')]],
  ['a name with a space', [command('a b')]],
  ['no description', [{ name: 'a', description: '' }]],
  ['a repeated name', [command('a'), command('a')]],
  ['101 commands', many(101, (n) => command(`a${n}`))],
  ['26 options', [command('a', ...many(26, (n) => option(`o${n}`)))]],
  ['a repeated option', [command('a', option('o'), option('o'))]],
  ['a required option last', [command('a', option('o'), option('p', { required: true }))]],
  ['26 choices', [command('a', option('o', { choices: choices(26) }))]],
  [
    'choices with autocomplete',
    [command('a', option('o', { choices: choices(1), autocomplete: true }))],
  ],
  [
    'over 8000 characters',
    [command('a', ...many(2, (n) => option(`o${n}`, { choices: choices(20) })))],
  ],
  [
    'a nested subcommand',
    [command('a', option('o', { type: 1, options: [option('p', { type: 1 })] }))],
  ],
])('registration refuses %s', async (_, body) => {
  const { discord, rest } = await setUp();
  expect(await outcome(rest.put(Routes.applicationCommands(discord.bot.id), { body }))).toMatch(
    /^400 50035/,
  );
  expect(discord.registered().map(({ name }) => name)).toEqual(['play']);
});

test('a person can send only what a client could', async () => {
  const { discord, rest, ada, games, thread } = await setUp();
  const size = option('size', { type: 4, required: true, max_value: 9 });
  const body = [PLAY, command('reset', option('tally', { type: 1, options: [size] }))];
  await rest.put(Routes.applicationCommands(discord.bot.id), { body });
  discord.changeChannel(thread.id, { archived: true });
  const run =
    (name: string, options = {}, channel = games) =>
    () =>
      discord.command({ user: ada, channel, name, options });

  expect(run('nope')).toThrow('There is no command /nope.');
  expect(run('play', { colour: 'red' })).toThrow('/play has no option colour.');
  expect(run('play', { first: 'you' })).toThrow('first must be one of: me.');
  expect(run('play', { opponent: '7' })).toThrow("7 is nobody's id");
  expect(run('play', {}, thread)).toThrow('The thread side-table is archived.');
  expect(run('reset')).toThrow('/reset needs a subcommand.');
  expect(run('reset tally')).toThrow('/reset tally needs the option size.');
  expect(run('reset tally', { size: 1.5 })).toThrow('wrong type');
  expect(run('reset tally', { size: 10 })).toThrow('out of range');

  const client = await logIn(discord);
  client.on('interactionCreate', (heard) => {
    if (!heard.isChatInputCommand()) return;
    void heard.reply(`${heard.options.getSubcommand()} ${heard.options.getInteger('size')}`);
  });
  expect(await run('reset tally', { size: 9 })().answered).toMatchObject({
    message: { content: 'tally 9' },
  });
});

test('an emoji is usable from its upload to its deletion', async () => {
  const { discord, rest, post } = await setUp();
  const path = Routes.applicationEmojis(discord.bot.id);
  const upload = (name: string, data = image(4)) =>
    rest.post(path, { body: { name, image: data } });
  const { id } = (await upload('red_chip')) as Emoji;
  expect(await rest.get(path)).toMatchObject({ items: [{ id, name: 'red_chip' }] });
  expect(discord.image(id)).toEqual({ contentType: 'image/png', data: Buffer.alloc(4) });
  expect(await outcome(upload('red_chip'))).toBe('400 50035 name');
  expect(await outcome(upload('red-chip'))).toBe('400 50035 name');
  expect(await outcome(upload('big', image(256 * 1024 + 1)))).toBe('400 50035 image');
  expect(await outcome(upload('text', 'red'))).toBe('400 50035 image');

  const use = () => outcome(post({ components: [row(button('a', { emoji: { id } }))] }));
  expect(await use()).toBe('accepted');
  await rest.delete(Routes.applicationEmoji(discord.bot.id, id));
  expect(await use()).toMatch(/^400 50035/);
  expect(await outcome(rest.delete(Routes.applicationEmoji(discord.bot.id, id)))).toBe('404 10014');
});

test('the bot reads its identity, and its servers page by page', async () => {
  const { discord, rest, games } = await setUp();
  const { guildId } = discord.addChannel({ name: 'lobby', guildId: discord.newId() });
  const page = (query: Record<string, string>) =>
    rest.get(Routes.userGuilds(), { query: new URLSearchParams(query) });
  expect(await rest.get(Routes.user())).toMatchObject({ id: discord.bot.id, bot: true });
  expect(await rest.get(Routes.currentApplication())).toMatchObject({ name: 'Fours' });
  expect(await page({ limit: '1' })).toMatchObject([{ id: games.guildId }]);
  expect(await page({ after: games.guildId ?? '' })).toMatchObject([{ id: guildId }]);
});
