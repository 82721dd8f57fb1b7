// What a person's Discord client does: run a command, press a button, send a message.
import { type CommandInput, commandData, contextOf } from '../commands/invocation.ts';
import { BOT } from '../directory.ts';
import { MAX_UPLOAD_BYTES } from '../messages/attachments.ts';
import { BUTTON } from '../messages/component-schema.ts';
import { parseDraft } from '../messages/draft.ts';
import type { Channel, ChatMessage, Delivery, Person, SentInteraction } from '../model.ts';
import {
  channelPayload,
  InteractionType,
  integrationOwners,
  MEMBER_PERMISSIONS,
  memberPayload,
  messagePayload,
  userPayload,
} from '../payloads.ts';
import type { World } from '../world.ts';
import type { Cause } from './interactions.ts';

const LOCALE = 'en-US';

export interface ClickInput {
  user: Person;
  /** Any version of the message, since a client's view can be out of date. */
  message: ChatMessage;
  customId: string;
}

export interface SayInput {
  user: Person;
  channel: Channel;
  text: string;
}

export function runCommand(world: World, input: CommandInput, delivery: Delivery): SentInteraction {
  const channel = world.directory.liveChannel(input.channel.id);
  if (channel.archived || channel.locked) {
    throw new Error(`The thread ${channel.name} is ${channel.locked ? 'locked' : 'archived'}.`);
  }
  const data = commandData(input, world.commands.usableIn(channel.guildId), world.directory);
  const cause = { user: input.user, channelId: channel.id, commandName: input.name };
  return send(world, cause, { type: InteractionType.command, data }, delivery);
}

export function pressButton(
  world: World,
  { user, message, customId }: ClickInput,
  delivery: Delivery,
): SentInteraction {
  if (message.visibleTo && message.visibleTo !== user.id) {
    throw new Error(`${user.name} cannot see someone else's private message.`);
  }
  const channel = world.directory.channel(message.channelId);
  const details = {
    type: InteractionType.component,
    data: { component_type: BUTTON, custom_id: customId },
    message: messagePayload(message, channel.guildId),
  };
  return send(world, { user, channelId: channel.id, clickedId: message.id }, details, delivery);
}

export function sendText(world: World, { user, channel, text }: SayInput): ChatMessage {
  const envelope = { channelId: channel.id, author: user, flags: 0 };
  return world.messages.post(envelope, parseDraft({ content: text }, []));
}

function send(
  world: World,
  cause: Cause,
  details: object,
  { times = 1 }: Delivery,
): SentInteraction {
  const channel = world.directory.channel(cause.channelId);
  const { guildId } = channel;
  const sent = world.interactions.open(cause);
  const payload = {
    id: sent.id,
    token: sent.token,
    application_id: BOT.id,
    version: 1,
    channel_id: channel.id,
    channel: channelPayload(channel),
    context: contextOf(channel),
    authorizing_integration_owners: integrationOwners(guildId),
    app_permissions: world.directory.is(channel, 'hiddenFromBot') ? '0' : MEMBER_PERMISSIONS,
    attachment_size_limit: MAX_UPLOAD_BYTES,
    entitlements: [],
    locale: LOCALE,
    ...(guildId
      ? {
          guild_id: guildId,
          guild: { id: guildId, locale: LOCALE, features: [] },
          guild_locale: LOCALE,
          member: memberPayload(cause.user),
        }
      : { user: userPayload(cause.user) }),
    ...details,
  };
  for (let count = 0; count < times; count++) world.gateway.sendInteraction(guildId, payload);
  return sent;
}
