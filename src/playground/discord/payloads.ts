// The model as Discord puts it on the wire.
import type { APIMessage, APIUser } from 'discord.js';
import { BOT, type Directory } from './directory.ts';
import type { Attachment, Channel, ChatMessage, Emoji, Person, Role } from './model.ts';
import { EVERYONE } from './permission-flags.ts';
import { Install, typeOf } from './places.ts';
import type { Portal } from './portal.ts';

const MessageType = { ordinary: 0, reply: 19, commandReply: 20 } as const;
export const InteractionType = { command: 2, component: 3, autocomplete: 4 } as const;

const LONG_AGO = '2024-01-25T00:00:00.000Z';

export function userPayload({ id, name, username, bot }: Person): APIUser {
  return { id, username, global_name: name, discriminator: '0', avatar: null, ...(bot && { bot }) };
}

/** A member as in `resolved`, which leaves out the user and the voice state. */
export function partialMemberPayload(roles: string[], permissions?: bigint): object {
  return {
    nick: null,
    avatar: null,
    roles,
    joined_at: LONG_AGO,
    premium_since: null,
    pending: false,
    flags: 0,
    permissions: permissions?.toString(),
  };
}

/** Only an interaction tells a member's permissions. */
export function memberPayload(person: Person, roles: string[], permissions?: bigint): object {
  return {
    ...partialMemberPayload(roles, permissions),
    user: userPayload(person),
    deaf: false,
    mute: false,
  };
}

export function rolePayload(role: Role): object {
  const { id, name, position, permissions, mentionable, managed } = role;
  return {
    id,
    name,
    position,
    permissions,
    mentionable,
    managed,
    color: 0,
    hoist: false,
    flags: 0,
  };
}

const EMBEDDED = 1 << 17;

export function applicationPayload(portal: Portal): object {
  return {
    id: BOT.id,
    name: BOT.name,
    description: '',
    icon: null,
    flags: portal.hasActivities ? EMBEDDED : 0,
    bot: userPayload(BOT),
    bot_public: true,
    bot_require_code_grant: false,
    interactions_endpoint_url: portal.interactionsEndpointUrl ?? null,
    integration_types_config: Object.fromEntries(
      portal.installs.map((install) => [
        install,
        { oauth2_install_params: portal.installParams[install] },
      ]),
    ),
  };
}

export function emojiPayload({ id, name }: Emoji): object {
  return {
    id,
    name,
    user: userPayload(BOT),
    roles: [],
    require_colons: true,
    managed: false,
    animated: false,
    available: true,
  };
}

export function channelPayload(channel: Channel): object {
  const { id, name, kind, guildId, parentId, archived, locked } = channel;
  const type = typeOf(channel);
  if (kind === 'group-dm') return { id, type, name, icon: null };
  if (!guildId) return { id, type };
  const common = { id, type, name, guild_id: guildId, parent_id: parentId ?? null, flags: 0 };
  if (!parentId) return { ...common, position: 0, nsfw: false };
  return {
    ...common,
    owner_id: channel.ownerId,
    thread_metadata: {
      archived: archived ?? false,
      locked: locked ?? false,
      auto_archive_duration: channel.listedMinutes ?? 1440,
      archive_timestamp: LONG_AGO,
    },
  };
}

export function partialGuildPayload(id: string): object {
  return { id, name: 'Playground', icon: null, features: [], permissions: String(EVERYONE) };
}

export function guildPayload(id: string, channels: Channel[], locale: string): object {
  const live = channels.filter(({ deleted }) => !deleted);
  const everyone = {
    id,
    name: '@everyone',
    permissions: String(EVERYONE),
    position: 0,
    flags: 0,
  };
  return {
    ...partialGuildPayload(id),
    unavailable: false,
    joined_at: LONG_AGO,
    preferred_locale: locale,
    roles: [everyone],
    members: [memberPayload(BOT, [], EVERYONE)],
    channels: live.filter(({ parentId }) => !parentId).map(channelPayload),
    threads: live.filter(({ parentId, isPrivate }) => parentId && !isPrivate).map(channelPayload),
    emojis: [],
    stickers: [],
  };
}

/** Who owns each installation behind an interaction. In the bot's DM the server's id is "0". */
export function integrationOwners(
  installs: number[],
  { guildId = '0' }: Channel,
  installer: Person,
): Record<string, string> {
  return Object.fromEntries(
    installs.map((install) => [install, install === Install.server ? guildId : installer.id]),
  );
}

function attachmentPayload({
  id,
  filename,
  description,
  contentType,
}: Attachment): APIMessage['attachments'][number] {
  // The stand-in has no CDN, so there is nothing to download.
  const url = `attachment://${filename}`;
  return { id, filename, description, content_type: contentType, size: 0, url, proxy_url: url };
}

export function messagePayload(message: ChatMessage, directory: Directory): object {
  const { interaction, command, replyTo, channelId, editedAt } = message;
  const channel = directory.channel(channelId);
  return {
    id: message.id,
    type: MessageType[command ? 'commandReply' : replyTo ? 'reply' : 'ordinary'],
    channel_id: channelId,
    author: userPayload(message.author),
    content: message.content,
    components: message.components,
    embeds: message.embeds ?? [],
    attachments: message.attachments.map(attachmentPayload),
    flags: message.flags,
    timestamp: new Date(message.createdAt).toISOString(),
    edited_timestamp: editedAt ? new Date(editedAt).toISOString() : null,
    mentions: [],
    mention_roles: [],
    mention_everyone: false,
    pinned: false,
    tts: false,
    ...(directory.hasChannel(message.id) && {
      thread: channelPayload(directory.channel(message.id)),
    }),
    ...(replyTo && {
      message_reference: { message_id: replyTo, channel_id: channelId, guild_id: channel.guildId },
    }),
    ...(interaction && {
      application_id: BOT.id,
      webhook_id: BOT.id,
      interaction_metadata: {
        id: interaction.id,
        type: command ? InteractionType.command : InteractionType.component,
        user: userPayload(interaction.user),
        authorizing_integration_owners: integrationOwners(
          directory.installsIn(channel),
          channel,
          interaction.user,
        ),
        interacted_message_id: replyTo,
      },
    }),
  };
}
