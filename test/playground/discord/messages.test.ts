import { Routes } from 'discord.js';
import { expect, test } from 'vitest';
import { button, EPHEMERAL, many, outcome, row, setUp, text, V2 } from './fixture.ts';

const rows = (...components: object[]) => ({ components });
const v2 = (...components: object[]) => ({ flags: V2, components });
const oneButton = (extra: object) => rows(row(button('a', extra)));
const gallery = (url: string, description?: string) => ({
  type: 12,
  items: [{ media: { url }, description }],
});
const container = (count: number) => ({ type: 17, components: many(count, () => text('x')) });
const select = (count: number) => ({
  type: 3,
  custom_id: 's',
  options: many(count, (n) => ({ label: 'x', value: `${n}` })),
});
const png = (name: string) => [{ name, data: Buffer.from(name), contentType: 'image/png' }];
const FIRST = 'components[0].components[0]';

test.each([
  ['2001 characters', { content: 'x'.repeat(2001) }, 'content'],
  ['six rows', rows(...many(6, (n) => row(button(`${n}`)))), 'components'],
  ['six buttons', rows(row(...many(6, (n) => button(`${n}`)))), 'components[0].components'],
  ['an empty row', rows(row()), 'components[0].components'],
  ['a button beside a select', rows(row(button('a'), select(1))), 'components[0].components'],
  ['26 select options', rows(row(select(26))), `${FIRST}.options`],
  [
    'a repeated custom id',
    rows(row(button('a')), row(button('a'))),
    'components[1].components[0].custom_id',
  ],
  ['a long custom id', oneButton({ custom_id: 'x'.repeat(101) }), `${FIRST}.custom_id`],
  ['no custom id', oneButton({ custom_id: undefined }), `${FIRST}.custom_id`],
  ['a long label', oneButton({ label: 'x'.repeat(81) }), `${FIRST}.label`],
  ['a blank button', oneButton({ label: undefined }), FIRST],
  ['a url on an ordinary button', oneButton({ url: 'https://example.com' }), `${FIRST}.url`],
  [
    'a custom id on a link',
    oneButton({ style: 5, url: 'https://example.com' }),
    `${FIRST}.custom_id`,
  ],
  ['a die face as emoji', oneButton({ emoji: { name: '⚀' } }), `${FIRST}.emoji.name`],
  ['an unknown emoji', oneButton({ emoji: { id: '1200000000000000999' } }), `${FIRST}.emoji.id`],
  ['V2 components without the flag', rows(text('x')), 'components[0]'],
  ['V2 with content', { ...v2(text('x')), content: 'x' }, 'content'],
  ['V2 with embeds', { ...v2(text('x')), embeds: [{ title: 'x' }] }, 'embeds'],
  ['41 components', v2(container(40)), 'components'],
  ['4001 characters of text', v2(text('x'.repeat(4000)), text('x')), 'components'],
  ['a container in a container', v2({ type: 17, components: [container(1)] }), `${FIRST}.type`],
  [
    'a section of four texts',
    v2({ ...container(4), type: 9, accessory: button('a') }),
    'components[0].components',
  ],
  ['a missing picture', v2(gallery('attachment://a.png')), 'components[0]'],
  [
    'long alt text',
    v2(gallery('https://example.com', 'x'.repeat(1025))),
    'components[0].items[0].description',
  ],
  ['a long embed title', { embeds: [{ title: 'x'.repeat(257) }] }, 'embeds[0].title'],
  [
    '6002 characters of embeds',
    { embeds: many(2, () => ({ description: 'x'.repeat(3001) })) },
    'embeds',
  ],
  ['an ephemeral channel post', { content: 'x', flags: EPHEMERAL }, 'flags'],
  ['a long nonce', { content: 'x', nonce: 'x'.repeat(26) }, 'nonce'],
  [
    'users both parsed and listed',
    { content: 'x', allowed_mentions: { parse: ['users'], users: ['1'] } },
    'allowed_mentions',
  ],
  [
    '101 allowed users',
    { content: 'x', allowed_mentions: { users: many(101, String) } },
    'allowed_mentions.users',
  ],
])('refuses %s', async (_, body, field) => {
  const { discord, ada, games, post } = await setUp();
  expect(await outcome(post(body))).toBe(`400 50035 ${field}`);
  expect(discord.messages(games.id, ada.id)).toEqual([]);
});

test.each([
  ['five full rows', rows(...many(5, (r) => row(...many(5, (n) => button(`${r}${n}`)))))],
  ['a keycap emoji', oneButton({ emoji: { name: '1\uFE0F\u20E3' } })],
  ['40 components', v2(container(39))],
  ['4000 characters of text', v2(text('x'.repeat(3999)), text('x'))],
  ['6000 characters of embeds', { embeds: many(2, () => ({ description: 'x'.repeat(3000) })) }],
])('accepts %s', async (_, body) => {
  const { post } = await setUp();
  expect(await post(body)).toMatchObject(body);
});

test('an edit is judged by its result, and V2 is permanent', async () => {
  const { post, edit } = await setUp();
  const message = await post({ content: 'Old' });
  expect(await outcome(edit(message, { content: null }))).toBe('400 50006');
  expect(await outcome(edit(message, v2(text('New'))))).toBe('400 50035 content');
  expect(await edit(message, { ...v2(text('New')), content: null })).toMatchObject({
    content: '',
    flags: V2,
  });
  expect(await outcome(edit(message, { content: 'Back' }))).toBe('400 50035 content');
  expect(await outcome(edit(message, { flags: 0 }))).toBe('400 50035 flags');
  expect(await outcome(edit(message, { components: [] }))).toBe('400 50006');
});

test('allowed mentions decide who is notified, and edits notify nobody', async () => {
  const { discord, ada, ben, post, edit, play, callback } = await setUp();
  const content = `<@${ada.id}> <@${ben.id}>`;
  const pinged = async (body: object) => (await post({ content, ...body })).pinged;
  expect(await pinged({})).toEqual([ada.id, ben.id]);
  expect(await pinged({ allowed_mentions: { users: [ben.id] } })).toEqual([ben.id]);
  expect(await pinged({ allowed_mentions: { parse: [] } })).toEqual([]);
  expect(await pinged({ flags: 4096 })).toEqual([]);
  expect(await pinged({ content: '@everyone' })).toEqual(discord.people.map(({ id }) => id));
  expect((await edit(await post({ content: 'Hi' }), { content })).pinged).toEqual([]);

  const sent = play();
  await callback(sent, 4, v2(text(`@everyone <@${ben.id}>`)));
  expect(await sent.answered).toMatchObject({ message: { pinged: [ben.id] } });
});

test('uploads are appended, unless a list names what stays', async () => {
  const { discord, games, post, edit } = await setUp();
  const message = await post(v2(gallery('attachment://a.png')), games, png('a.png'));
  const firstId = message.attachments[0]?.id ?? '';
  expect(discord.image(firstId)).toEqual({ contentType: 'image/png', data: Buffer.from('a.png') });
  expect((await edit(message, {}, png('b.png'))).attachments).toMatchObject([
    { filename: 'a.png' },
    { filename: 'b.png' },
  ]);
  expect(await outcome(edit(message, { attachments: [] }))).toBe('400 50035 components[0]');

  const replacement = {
    ...v2(gallery('attachment://c.png')),
    attachments: [{ id: 0, description: 'Board' }],
  };
  expect((await edit(message, replacement, png('c.png'))).attachments).toMatchObject([
    { filename: 'c.png', description: 'Board' },
  ]);
  expect(discord.image(firstId)).toBeUndefined();
  const huge = [{ name: 'huge.png', data: Buffer.alloc(10 * 1024 * 1024 + 1) }];
  expect(await outcome(post({}, games, huge))).toBe('413 40005');
});

test('an enforced nonce posts once', async () => {
  const { games, post } = await setUp();
  const body = { content: 'Your move', nonce: 'n1', enforce_nonce: true };
  const { id } = await post(body);
  expect((await post(body)).id).toBe(id);
  expect((await post({ ...body, enforce_nonce: false }, games)).id).not.toBe(id);
});

test("channel routes reach only the bot's own public messages", async () => {
  const { discord, rest, ada, games, general, post, edit, play, callback, editReply } =
    await setUp();
  const said = discord.say({ user: ada, channel: games, text: 'Hello' });
  expect(await outcome(edit(said, { content: 'x' }))).toBe('403 50005');
  expect(await outcome(rest.delete(Routes.channelMessage(games.id, said.id)))).toBe('403 50013');

  const sent = play();
  await callback(sent, 5, { flags: EPHEMERAL });
  expect(await outcome(edit(await editReply(sent, { content: 'Psst' }), { content: 'x' }))).toBe(
    '404 10008',
  );

  const own = await post({ content: 'Mine' });
  expect(await outcome(edit({ ...own, channelId: general.id }, { content: 'x' }))).toBe(
    '404 10008',
  );
  await rest.delete(Routes.channelMessage(games.id, own.id));
  expect(await outcome(edit(own, { content: 'x' }))).toBe('404 10008');
});

test.each([
  [{ deleted: true }, '404 10003', '404 10003', '404 10003'],
  [{ hiddenFromBot: true }, '403 50001', 'accepted', '403 50001'],
  [{ archived: true }, '400 50083', '400 50083', 'accepted'],
  [{ locked: true }, '403 160005', '403 160005', '403 160005'],
])('in a thread that is %o', async (state, channelEdit, tokenEdit, newPost) => {
  const { discord, thread, post, edit, play, callback, editReply } = await setUp();
  const sent = play(thread);
  await callback(sent, 5);
  const message = await editReply(sent, { content: 'Board' });
  discord.changeChannel(thread.id, state);
  expect(await outcome(edit(message, { content: 'x' }))).toBe(channelEdit);
  expect(await outcome(editReply(sent, { content: 'x' }))).toBe(tokenEdit);
  expect(await outcome(post({ content: 'x' }, thread))).toBe(newPost);
  expect(thread.archived).toBeFalsy();
});
