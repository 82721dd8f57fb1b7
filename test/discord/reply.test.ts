import { expect, test } from 'vitest';
import type { Api } from '../../src/discord/api.ts';
import { InteractionReply } from '../../src/discord/reply.ts';
import { note } from '../../src/ui/screen.ts';
import { FakeDiscord } from '../simulation/fake-discord.ts';
import { FakeTime } from '../simulation/fake-time.ts';
import { english } from '../support/contexts.ts';

test.each([
  ['its own placeholder is removed', false, ['Sorry']],
  ["another process's answer is left alone", true, ['A board', 'Sorry']],
])('when a deferred command is refused, %s', async (_, isAnsweredElsewhere, left) => {
  const time = new FakeTime();
  const discord = new FakeDiscord(time);
  const { id } = discord.open('1');
  const to = { id, token: id, applicationId: '1', ui: english, publicUi: english };
  const sound: Api = async (request) => discord.handle(request);
  if (isAnsweredElsewhere)
    await new InteractionReply(sound, time, to, 'post').post(note('A board'));

  // The first try's reply is lost, so the second cannot tell whose answer came first.
  let requests = 0;
  const lossy: Api = async (request) => {
    const result = discord.handle(request);
    return ++requests === 1 ? { status: 'failed' } : result;
  };
  const reply = new InteractionReply(lossy, time, to, 'post');
  await time.advance(2000);
  await reply.whisper(note('Sorry'));
  expect([...discord.messages.values()].map(({ content }) => content)).toEqual(left);
});

test('a post never covers the clicked message, though another process took the click as a repeat', async () => {
  const time = new FakeTime();
  const discord = new FakeDiscord(time);
  const api: Api = async (request) => discord.handle(request);
  const replyTo = ({ id, clickedId }: { id: string; clickedId?: string }) => {
    const clicked = clickedId ? { id: clickedId, isPrivate: false } : undefined;
    const to = { id, token: id, applicationId: '1', clicked, ui: english, publicUi: english };
    return new InteractionReply(api, time, to, 'post');
  };
  await replyTo(discord.open('1')).post(note('A finished game'));
  const click = discord.open('1', '', [...discord.messages.keys()][0]);
  await replyTo(click).acknowledge();

  expect(await replyTo(click).post(note('A rematch'))).toEqual({ status: 'gone' });
  expect([...discord.messages.values()].map(({ content }) => content)).toEqual(['A finished game']);
});
