import { once } from 'node:events';
import { type ButtonInteraction, type ChatInputCommandInteraction, Routes } from 'discord.js';
import { afterEach, expect, test, vi } from 'vitest';
import type { ChatMessage } from '../../../src/playground/discord/model.ts';
import { button, EPHEMERAL, logIn, outcome, row, setUp, text, V2 } from './fixture.ts';

afterEach(() => vi.useRealTimers());

test('discord.js hears a command and a click, and answers both', async () => {
  const { discord, ada, ben, games, thread } = await setUp();
  const client = await logIn(discord);

  const options = { opponent: ben.id, first: 'me' };
  const sent = discord.command({ user: ada, channel: thread, name: 'play', options });
  const [command] = (await once(client, 'interactionCreate')) as [ChatInputCommandInteraction];
  expect(command.token).toHaveLength(214);
  expect(command.user.displayName).toBe('Ada');
  expect(command.options.getUser('opponent')?.username).toBe('ben');
  expect(command.appPermissions.has('AttachFiles')).toBe(true);
  const { resource } = await command.reply({
    content: `<@${ben.id}>?`,
    components: [row(button('yes'))],
    withResponse: true,
  });
  const [challenge] = discord.messages(thread.id, ben.id);
  expect(await sent.answered).toMatchObject({ type: 4, message: challenge });
  expect(challenge).toMatchObject({
    id: resource?.message?.id,
    pinged: [ben.id],
    command: { name: 'play', user: ada },
  });

  const raw = once(client.ws, 'INTERACTION_CREATE');
  const clicked = discord.click({ user: ben, message: challenge as ChatMessage, customId: 'yes' });
  const [click] = (await once(client, 'interactionCreate')) as [ButtonInteraction];
  expect((await raw)[0].channel).toMatchObject({ type: 11, parent_id: games.id });
  expect([click.customId, click.message.id]).toEqual(['yes', challenge?.id]);
  await click.update({ content: 'Accepted' });
  expect(await clicked.answered).toMatchObject({
    type: 7,
    message: { content: 'Accepted', components: [row(button('yes'))] },
  });
  expect(challenge?.content).toBe(`<@${ben.id}>?`);
});

test('an interaction fails after three seconds', async () => {
  const { play, callback, editReply } = await setUp();
  const sent = play();
  expect(await sent.answered).toEqual({ type: 'failed' });
  expect(Date.now() - sent.sentAt).toBeGreaterThan(2990);
  expect(await outcome(callback(sent, 5))).toBe('404 10062');
  expect(await outcome(editReply(sent, { content: 'Late' }))).toBe('404 10015');
});

test('an interaction takes one callback, of a type and with flags that fit', async () => {
  const { play, callback } = await setUp();
  const sent = play();
  expect(await outcome(callback({ ...sent, token: play().token }, 5))).toBe('404 10062');
  expect(await outcome(callback(sent, 7, { content: 'Hi' }))).toBe('400 50035 type');
  expect(await outcome(callback(sent, 5, { flags: V2 }))).toBe('400 50035 data.flags');
  expect(await outcome(callback(sent, 4, { content: 'Hi', flags: 2 }))).toBe(
    '400 50035 data.flags',
  );
  expect(await outcome(callback(sent, 4))).toBe('400 50006');
  expect(await outcome(callback(sent, 5))).toBe('accepted');
  expect(await outcome(callback(sent, 5))).toBe('400 40060');
});

test('the first follow-up fills a deferred reply, keeps its audience and notifies nobody', async () => {
  const { discord, ada, ben, games, play, callback, followUp } = await setUp();
  const sent = play();
  await callback(sent, 5);
  const [placeholder] = discord.messages(games.id, ben.id);
  expect(placeholder?.flags).toBe(128);

  const filled = await followUp(sent, {
    flags: V2 | EPHEMERAL,
    components: [text(`<@${ben.id}>`)],
  });
  expect(filled).toMatchObject({ id: placeholder?.id, flags: V2, pinged: [] });
  const second = await followUp(sent, { content: 'Psst', flags: EPHEMERAL });
  expect(discord.messages(games.id, ada.id)).toEqual([filled, second]);
  expect(discord.messages(games.id, ben.id)).toEqual([filled]);
  expect(() => discord.click({ user: ben, message: second, customId: 'x' })).toThrow('private');
});

test('after a deferred update the original is the clicked message, and others are out of reach', async () => {
  const { discord, rest, ada, post, callback, editReply, followUp } = await setUp();
  const board = await post({ content: 'Board' });
  const other = await post({ content: 'Other' });
  const sent = discord.click({ user: ada, message: board, customId: 'x' });
  expect(await outcome(callback(sent, 7, { flags: EPHEMERAL }))).toBe('400 50035 data.flags');
  await callback(sent, 6);

  expect(await editReply(sent, { content: 'Moved' })).toMatchObject({
    id: board.id,
    content: 'Moved',
  });
  const note = await followUp(sent, { content: 'Note' });
  expect(await editReply(sent, { content: 'Fixed' }, note.id)).toMatchObject({
    content: 'Fixed',
    replyTo: board.id,
  });
  expect(await outcome(editReply(sent, { content: 'No' }, other.id))).toBe('404 10008');

  const original = Routes.webhookMessage(discord.bot.id, sent.token);
  expect(await rest.get(original, { auth: false })).toMatchObject({ content: 'Moved' });
  await rest.delete(original, { auth: false });
  expect(await outcome(editReply(sent, { content: 'Gone' }))).toBe('404 10008');
  const late = discord.click({ user: ada, message: board, customId: 'x' });
  expect(await outcome(callback(late, 7, { content: 'Gone' }))).toBe('404 10008');
});

test('a token lasts fifteen minutes and is then dropped', async () => {
  const { discord, play, callback, editReply } = await setUp();
  const sent = play();
  await callback(sent, 5);
  vi.useFakeTimers({ toFake: ['Date'], now: sent.sentAt + 899_000 });
  expect(await outcome(editReply(sent, { content: 'In time' }))).toBe('accepted');
  vi.setSystemTime(sent.sentAt + 900_000);
  expect(await outcome(editReply(sent, { content: 'Late' }))).toBe('401 50027');
  expect(discord.snapshot().interactions).toEqual([]);
});

test('expireTokens spares later interactions', async () => {
  const { discord, play, callback, editReply } = await setUp();
  const early = play();
  await callback(early, 5);
  discord.expireTokens();
  const late = play();
  await callback(late, 5);
  expect(await outcome(editReply(early, { content: 'Hi' }))).toBe('401 50027');
  expect(await outcome(editReply(late, { content: 'Hi' }))).toBe('accepted');
});
