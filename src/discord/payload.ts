import {
  type APIApplicationCommandAutocompleteInteraction,
  type APIChatInputApplicationCommandInteraction,
  type APIMessageComponentInteraction,
  type APIUser,
  ApplicationIntegrationType,
  ChannelType,
  InteractionContextType,
  MessageFlags,
  PermissionFlagsBits,
  PermissionsBitField,
} from 'discord.js';
import type { Place } from '../play/place.ts';
import type { Person } from '../ui/person.ts';
import type { Option, OptionValues } from './command.ts';
import type { Interaction } from './interaction.ts';

export type Payload = APIChatInputApplicationCommandInteraction | APIMessageComponentInteraction;

const WITH_THREADS: readonly ChannelType[] = [ChannelType.GuildText, ChannelType.GuildAnnouncement];
const THREADS: readonly ChannelType[] = [
  ChannelType.PublicThread,
  ChannelType.PrivateThread,
  ChannelType.AnnouncementThread,
];

export function interactionOf(
  payload: Payload | APIApplicationCommandAutocompleteInteraction,
): Omit<Interaction, 'reply' | 'ui' | 'publicUi' | 'settings' | 'arrivedAt' | 'madeAt'> {
  const { id, token, channel, member, message } = payload;
  const user = member?.user ?? payload.user;
  if (!user || !channel) throw new Error('An interaction came without a user or a channel');
  // Any other channel's parent is its category.
  const parentId = THREADS.includes(channel.type) && 'parent_id' in channel && channel.parent_id;
  const bot = botsAccess(payload, channel.type);
  const userMay = (flag: bigint): boolean => allows(member?.permissions, flag);
  return {
    id,
    token,
    by: personOf(user, member?.nick),
    place: {
      guildId: payload.guild_id,
      channelId: channel.id,
      parentId: parentId || undefined,
      bot,
    },
    serverLocale: payload.guild_locale,
    roleIds: member?.roles ?? [],
    permissions: BigInt(member?.permissions ?? 0),
    mayManageServer: userMay(PermissionFlagsBits.ManageGuild),
    botLacks: lackingToPost(payload.app_permissions, channel.type),
    botMayMakeThread:
      WITH_THREADS.includes(channel.type) &&
      allows(
        payload.app_permissions,
        PermissionFlagsBits.CreatePublicThreads | PermissionFlagsBits.SendMessagesInThreads,
      ),
    isUnseenByOthers:
      bot === 'absent' &&
      !!member &&
      !userMay(PermissionFlagsBits.UseExternalApps | sendingIn(channel.type)),
    clicked: message && {
      id: message.id,
      isPrivate: ((message.flags ?? 0) & MessageFlags.Ephemeral) !== 0,
    },
  };
}

function botsAccess(
  payload: Payload | APIApplicationCommandAutocompleteInteraction,
  channelType: ChannelType,
): Place['bot'] {
  const { context, guild_id, app_permissions, authorizing_integration_owners: owners } = payload;
  if (!guild_id) return context === InteractionContextType.PrivateChannel ? 'absent' : undefined;
  if (!owners[ApplicationIntegrationType.GuildInstall]) return 'absent';
  return lackingToPost(app_permissions, channelType) && 'hidden';
}

function lackingToPost(
  permissions: string | undefined,
  type: ChannelType,
): Interaction['botLacks'] {
  if (!allows(permissions, PermissionFlagsBits.ViewChannel)) return 'viewChannel';
  if (allows(permissions, sendingIn(type))) return undefined;
  return THREADS.includes(type) ? 'sendInThreads' : 'sendMessages';
}

function sendingIn(type: ChannelType): bigint {
  return PermissionFlagsBits[THREADS.includes(type) ? 'SendMessagesInThreads' : 'SendMessages'];
}

function allows(permissions: string | undefined, flags: bigint): boolean {
  return new PermissionsBitField(BigInt(permissions ?? 0)).has(flags);
}

/** Leaves out a choice that is no longer on offer, as an older registration may still send. */
export function optionsOf(
  { data }: APIChatInputApplicationCommandInteraction,
  wanted: Readonly<Record<string, Option>> = {},
): Record<string, OptionValues[keyof OptionValues]> {
  const values: Record<string, OptionValues[keyof OptionValues]> = {};
  for (const option of data.options ?? []) {
    if (!('value' in option)) continue;
    const { type, choices } = wanted[option.name] ?? {};
    const user = type === 'user' && data.resolved?.users?.[`${option.value}`];
    if (user) {
      values[option.name] = {
        ...personOf(user, data.resolved?.members?.[user.id]?.nick),
        isBot: user.bot ?? false,
      };
    } else if (type === 'role') {
      values[option.name] = { id: `${option.value}` };
    } else if (type === 'channel') {
      const id = `${option.value}`;
      const channel = data.resolved?.channels?.[id];
      values[option.name] = {
        id,
        botMayPost: !!channel && !lackingToPost(channel.app_permissions, channel.type),
      };
    } else if (
      type !== 'user' &&
      (type !== 'choice' || choices?.some((choice) => choice === option.value))
    ) {
      values[option.name] = option.value;
    }
  }
  return values;
}

function personOf(user: APIUser, nick: string | null | undefined): Person {
  return { id: user.id, name: nick ?? user.global_name ?? user.username };
}
