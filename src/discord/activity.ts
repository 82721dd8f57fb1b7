import { ChannelType, PermissionFlagsBits } from 'discord.js';
import type { Payload } from './payload.ts';

/** Discord refuses an Activity in threads, forums and announcement channels. */
const WITH_ACTIVITIES: readonly ChannelType[] = [
  ChannelType.GuildText,
  ChannelType.GuildVoice,
  ChannelType.DM,
  ChannelType.GroupDM,
];

/** Whether Discord lets this person launch an Activity in this channel. */
export function mayLaunchAt({ channel, member }: Payload): boolean {
  if (!WITH_ACTIVITIES.includes(channel.type)) return false;
  return !member || (BigInt(member.permissions) & PermissionFlagsBits.UseEmbeddedActivities) !== 0n;
}
