// What a person's Discord client does: run a command, press a button, send a message.
import { commandsIn, installsOf } from '../commands/availability.ts';
import { type CommandInput, commandData, findCommand } from '../commands/invocation.ts';
import { BOT } from '../directory.ts';
import { MAX_UPLOAD_BYTES } from '../messages/attachments.ts';
import { BUTTON } from '../messages/component-schema.ts';
import { parseDraft } from '../messages/draft.ts';
import type { Channel, ChatMessage, Delivery, Person, SentInteraction } from '../model.ts';
import {
  channelPayload,
  InteractionType,
  integrationOwners,
  memberPayload,
  messagePayload,
  userPayload,
} from '../payloads.ts';
import { appPermissions, memberPermissions } from '../permissions.ts';
import { contextOf, isMember } from '../places.ts';
import type { World } from '../world.ts';
import type { Cause } from './interactions.ts';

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
  const { user, name } = input;
  const channel = world.directory.liveChannel(input.channel.id);
  checkMember(channel, user);
  if (channel.archived || channel.locked) {
    throw new Error(`The thread ${channel.name} is ${channel.locked ? 'locked' : 'archived'}.`);
  }
  const command = findCommand(commandsIn(world, channel), name);
  if (!command) {
    const exists = findCommand(world.commands.usableIn(channel.guildId), name);
    throw new Error(exists ? `/${name} cannot be used here.` : `There is no command /${name}.`);
  }
  const installs = world.directory
    .installsIn(channel)
    .filter((install) => installsOf(command).includes(install));
  const details = {
    type: input.focused ? InteractionType.autocomplete : InteractionType.command,
    data: commandData(input, command, world.directory),
    authorizing_integration_owners: integrationOwners(installs, channel, user),
  };
  const cause = { user, channelId: channel.id, commandName: name, isTyping: !!input.focused };
  return send(world, cause, details, delivery);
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
  checkMember(channel, user);
  if (channel.locked) throw new Error(`The thread ${channel.name} is locked.`);
  // A client reopens an archived thread before it sends a click.
  if (channel.archived) channel.archived = false;
  // A button works through the installation of whoever brought its message here.
  const installer = message.interaction?.user ?? user;
  const details = {
    type: InteractionType.component,
    data: { component_type: BUTTON, custom_id: customId },
    message: messagePayload(message, world.directory),
    authorizing_integration_owners: integrationOwners(
      world.directory.installsIn(channel),
      channel,
      installer,
    ),
  };
  return send(world, { user, channelId: channel.id, clickedId: message.id }, details, delivery);
}

export function sendText(world: World, { user, channel, text }: SayInput): ChatMessage {
  checkMember(channel, user);
  const envelope = { channelId: channel.id, author: user, flags: 0 };
  return world.messages.post(envelope, parseDraft({ content: text }, []));
}

function checkMember(channel: Channel, user: Person): void {
  if (!isMember(channel, user.id)) throw new Error(`${user.name} is not in this conversation.`);
}

function send(
  world: World,
  cause: Cause,
  details: object,
  { times = 1, id }: Delivery,
): SentInteraction {
  const channel = world.directory.channel(cause.channelId);
  const { guildId } = channel;
  const sent = world.interactions.open(cause, id);
  const payload = {
    id: sent.id,
    token: sent.token,
    application_id: BOT.id,
    version: 1,
    channel_id: channel.id,
    channel: channelPayload(channel),
    context: contextOf(channel),
    app_permissions: String(appPermissions(world.directory, channel)),
    attachment_size_limit: MAX_UPLOAD_BYTES,
    entitlements: [],
    locale: world.directory.localeOf(cause.user.id),
    ...(guildId
      ? {
          guild_id: guildId,
          guild: { id: guildId, locale: world.directory.localeOf(guildId), features: [] },
          guild_locale: world.directory.localeOf(guildId),
          member: memberPayload(
            cause.user,
            world.directory.roles.heldBy(guildId, cause.user.id),
            memberPermissions(world.directory, channel, cause.user),
          ),
        }
      : { user: userPayload(cause.user) }),
    ...details,
  };
  for (let count = 0; count < times; count++) world.gateway.sendInteraction(guildId, payload);
  return sent;
}
