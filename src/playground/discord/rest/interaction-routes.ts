import { z } from 'zod';
import { BOT } from '../directory.ts';
import type { Interaction } from '../interactions/interactions.ts';
import { type Draft, parseDraft } from '../messages/draft.ts';
import { checkFlags, EDIT_FLAGS, Flag, REPLY_FLAGS } from '../messages/flags.ts';
import type { ChatMessage } from '../model.ts';
import { InteractionType, messagePayload } from '../payloads.ts';
import { parseForm, refusal, underField } from '../refusals.ts';
import type { World } from '../world.ts';
import { type ApiRequest, type Route, route } from './route.ts';

const Callback = { reply: 4, deferReply: 5, deferUpdate: 6, update: 7, launch: 12 } as const;
const ORIGINAL = '@original';
const MAX_FOLLOW_UPS_WITHOUT_BOT = 5;

const data = z.unknown().optional();
const commandCallback = z.object({
  type: z.literal([Callback.reply, Callback.deferReply, Callback.launch]),
  data,
});
const clickCallback = z.object({ type: z.literal(Object.values(Callback)), data });
const choice = z.object({
  name: z.string().min(1).max(100),
  value: z.union([z.string().max(100), z.number()]),
});
const typingCallback = z.object({
  type: z.literal(8),
  data: z.object({ choices: z.array(choice).max(25) }),
});

/** The routes that an interaction's own token opens: its one callback, and then its webhook. */
export function interactionRoutes({
  activities,
  directory,
  interactions,
  messages,
}: World): Route[] {
  function toPayload(message: ChatMessage): object {
    return messagePayload(message, directory);
  }

  function reply(interaction: Interaction, requestedFlags: number, draft: Draft): ChatMessage {
    const { id, user, channelId, commandName, clickedId } = interaction;
    const channel = directory.channel(channelId);
    const mustBePrivate =
      !directory.isInstalledIn(channel) && directory.is(channel, 'forbidsExternalApps');
    const flags = mustBePrivate ? requestedFlags | Flag.ephemeral : requestedFlags;
    const envelope = {
      channelId,
      author: BOT,
      flags,
      interaction: { id, user },
      ...(commandName ? { command: { name: commandName, user } } : { replyTo: clickedId }),
      ...(flags & Flag.ephemeral ? { visibleTo: user.id } : {}),
    };
    return messages.post(envelope, draft);
  }

  function existing(messageId: string | undefined): ChatMessage {
    const message = messageId && messages.get(messageId);
    if (!message) throw refusal('unknownMessage');
    return message;
  }

  function act(interaction: Interaction, type: number, draft: Draft): ChatMessage | undefined {
    const { flags = 0 } = draft;
    switch (type) {
      case Callback.reply:
        return reply(interaction, checkFlags(flags, REPLY_FLAGS), draft);
      case Callback.deferReply:
        return reply(interaction, checkFlags(flags, Flag.ephemeral) | Flag.loading, draft);
      case Callback.update:
        return messages.edit(existing(interaction.clickedId), draft);
      case Callback.launch:
        activities.join(interaction.user, directory.channel(interaction.channelId));
        return undefined;
      default:
        return undefined;
    }
  }

  function callback(
    { json, uploads, query }: ApiRequest,
    id: string,
    token: string,
  ): object | undefined {
    const interaction = interactions.unanswered(id, token);
    if (interaction.isTyping) {
      const { type, data } = parseForm(typingCallback, json);
      interactions.suggest(interaction, type, data.choices);
      return undefined;
    }
    const { type, data } = parseForm(interaction.clickedId ? clickCallback : commandCallback, json);
    const message = underField('data', () => act(interaction, type, parseDraft(data, uploads)));
    interactions.acknowledge(interaction, type, message);
    if (query.get('with_response') !== 'true') return undefined;

    const flags = (message ?? messages.get(interaction.clickedId ?? ''))?.flags ?? 0;
    return {
      interaction: {
        id,
        type: interaction.clickedId ? InteractionType.component : InteractionType.command,
        response_message_id: interaction.originalId,
        response_message_loading: Boolean(flags & Flag.loading),
        response_message_ephemeral: Boolean(flags & Flag.ephemeral),
      },
      resource: {
        type,
        ...(message && type !== Callback.deferReply && { message: toPayload(message) }),
      },
    };
  }

  function webhookOf(applicationId: string, token: string): Interaction {
    if (applicationId !== BOT.id) throw refusal('unknownWebhook');
    const interaction = interactions.acknowledged(token);
    directory.liveChannel(interaction.channelId);
    return interaction;
  }

  /** A token reaches its original and its own follow-ups, and no other message. */
  function target(applicationId: string, token: string, messageId: string): ChatMessage {
    const { id, originalId } = webhookOf(applicationId, token);
    const message = existing(messageId === ORIGINAL ? originalId : messageId);
    if (message.id !== originalId && message.interaction?.id !== id)
      throw refusal('unknownMessage');
    return message;
  }

  function followUp({ json, uploads }: ApiRequest, applicationId: string, token: string): object {
    const interaction = webhookOf(applicationId, token);
    const draft = parseDraft(json, uploads);
    const flags = checkFlags(draft.flags ?? 0, REPLY_FLAGS);
    const original = messages.get(interaction.originalId ?? '');
    // The first follow-up fills a deferred reply, whose audience is already fixed.
    if (original && original.flags & Flag.loading) {
      return toPayload(messages.edit(original, { ...draft, flags: flags & EDIT_FLAGS }));
    }
    const { channelId, followUps = 0 } = interaction;
    if (
      followUps >= MAX_FOLLOW_UPS_WITHOUT_BOT &&
      !directory.isInstalledIn(directory.channel(channelId))
    ) {
      throw refusal('tooManyFollowUps');
    }
    const message = reply(interaction, flags, draft);
    interaction.followUps = followUps + 1;
    return toPayload(message);
  }

  const messagePath = '/webhooks/:application/:token/messages/:message';
  return [
    route('POST', '/interactions/:id/:token/callback', callback),
    route('POST', '/webhooks/:application/:token', followUp),
    route('GET', messagePath, (_, application, token, id) =>
      toPayload(target(application, token, id)),
    ),
    route('PATCH', messagePath, ({ json, uploads }, application, token, id) =>
      toPayload(messages.edit(target(application, token, id), parseDraft(json, uploads))),
    ),
    route('DELETE', messagePath, (_, application, token, id) =>
      messages.delete(target(application, token, id).id),
    ),
  ];
}
