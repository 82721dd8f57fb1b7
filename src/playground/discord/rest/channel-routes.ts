import { z } from 'zod';
import { BOT } from '../directory.ts';
import { parseDraft } from '../messages/draft.ts';
import { checkFlags, POST_FLAGS } from '../messages/flags.ts';
import type { Channel, ChatMessage } from '../model.ts';
import { channelPayload, messagePayload } from '../payloads.ts';
import { Permission } from '../permission-flags.ts';
import { appPermissions } from '../permissions.ts';
import { optional, parseForm, refusal } from '../refusals.ts';
import type { World } from '../world.ts';
import { OldEditLimit } from './rate-limit.ts';
import { type ApiRequest, type Route, route } from './route.ts';

const NONCE_LIFE_MS = 3 * 60 * 1000;
const OLD_AFTER_MS = 60 * 60 * 1000;

const newDm = z.object({ recipient_id: z.string() });
const newThread = z.object({
  name: z.string().trim().min(1).max(100),
  auto_archive_duration: optional(z.literal([60, 1440, 4320, 10080])),
  rate_limit_per_user: optional(z.int().min(0).max(21_600)),
});

/** Channels and their messages, with the bot's token. Unlike a webhook, this needs access. */
export function channelRoutes({ directory, gateway, messages, time }: World): Route[] {
  const postsByNonce = new Map<string, ChatMessage>();
  const oldEdits = new OldEditLimit();

  function accessibleChannel(id: string): Channel {
    const channel = directory.liveChannel(id);
    if (!directory.botCanAccess(channel)) throw refusal('missingAccess');
    return channel;
  }

  function publicMessage(channel: Channel, id: string): ChatMessage {
    const message = messages.get(id);
    if (message?.channelId !== channel.id || message.visibleTo) throw refusal('unknownMessage');
    return message;
  }

  function recentPost(nonce: string): ChatMessage | undefined {
    for (const [key, { createdAt }] of postsByNonce) {
      if (time.now() - createdAt < NONCE_LIFE_MS) break;
      postsByNonce.delete(key);
    }
    return postsByNonce.get(nonce);
  }

  function post({ json, uploads }: ApiRequest, channelId: string): object {
    const channel = accessibleChannel(channelId);
    if (channel.isForum) throw refusal('notATextChannel');
    const isBarredThread = channel.parentId && directory.is(channel, 'forbidsThreadPosts');
    if (isBarredThread || directory.is(channel, 'forbidsPosts'))
      throw refusal(channel.kind ? 'closedToDms' : 'missingPermissions');
    const draft = parseDraft(json, uploads);
    const flags = checkFlags(draft.flags ?? 0, POST_FLAGS);
    const nonce = draft.nonce === undefined ? undefined : String(draft.nonce);
    const earlier = nonce ? recentPost(nonce) : undefined;
    if (earlier && draft.enforce_nonce)
      return messagePayload(messages.get(earlier.id) ?? earlier, directory);

    const message = messages.post({ channelId, author: BOT, flags }, draft);
    if (nonce && !earlier) postsByNonce.set(nonce, message);
    return messagePayload(message, directory);
  }

  /** Newest first, as Discord has them. */
  function history({ query }: ApiRequest, channelId: string): object[] {
    const channel = accessibleChannel(channelId);
    if (!(appPermissions(directory, channel) & Permission.readMessageHistory)) return [];
    const [after, limit] = [query.get('after'), Number(query.get('limit') ?? 50)];
    const all = messages.seenBy(BOT.id, channelId);
    const page = after
      ? all.filter(({ id }) => BigInt(id) > BigInt(after)).slice(0, limit)
      : all.slice(-limit);
    return page.toReversed().map((message) => messagePayload(message, directory));
  }

  function edit({ json, uploads }: ApiRequest, channelId: string, messageId: string): object {
    const channel = accessibleChannel(channelId);
    const message = publicMessage(channel, messageId);
    if (message.author.id !== BOT.id) throw refusal('notTheAuthor');
    const now = time.now();
    const tooOften = now - message.createdAt > OLD_AFTER_MS && oldEdits.take(channelId, now);
    if (tooOften) throw tooOften;
    return messagePayload(messages.edit(message, parseDraft(json, uploads)), directory);
  }

  function remove(_: ApiRequest, channelId: string, messageId: string): void {
    const message = publicMessage(accessibleChannel(channelId), messageId);
    if (message.author.id !== BOT.id) throw refusal('missingPermissions');
    messages.delete(message.id);
  }

  function startThread({ json }: ApiRequest, channelId: string, messageId: string): object {
    const channel = accessibleChannel(channelId);
    const { guildId } = channel;
    if (!guildId || channel.parentId || channel.isForum) throw refusal('wrongChannelType');
    if (directory.is(channel, 'forbidsThreads')) throw refusal('missingPermissions');
    const { name, auto_archive_duration: listedMinutes } = parseForm(newThread, json);
    const message = publicMessage(channel, messageId);
    if (directory.hasChannel(message.id)) throw refusal('threadExists');
    const thread = directory.addThread({
      id: message.id,
      name,
      guildId,
      parentId: channelId,
      ownerId: BOT.id,
      isAnnouncement: channel.isAnnouncement,
      listedMinutes,
    });
    gateway.announce(thread);
    messages.markAsStarter(message);
    return channelPayload(thread);
  }

  /** It opens even for someone who takes no direct messages. */
  function openDm({ json }: ApiRequest): object {
    const { recipient_id: id } = parseForm(newDm, json);
    if (!directory.person(id)) throw refusal('unknownUser');
    return channelPayload(
      directory.channels.find(({ kind, members }) => kind === 'bot-dm' && members?.includes(id)) ??
        directory.addChannel({ name: BOT.name, kind: 'bot-dm', members: [id] }),
    );
  }

  return [
    route('POST', '/users/@me/channels', openDm),
    route('GET', '/channels/:channel', (_, id) => channelPayload(accessibleChannel(id))),
    route('GET', '/channels/:channel/messages', history),
    route('POST', '/channels/:channel/messages', post),
    route('PATCH', '/channels/:channel/messages/:message', edit),
    route('DELETE', '/channels/:channel/messages/:message', remove),
    route('POST', '/channels/:channel/messages/:message/threads', startThread, 201),
  ];
}
