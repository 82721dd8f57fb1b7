import { BOT, type Directory } from './directory.ts';
import type { Channel, Person } from './model.ts';
import { EVERYONE, Permission, VISITOR } from './permission-flags.ts';

export function memberPermissions(directory: Directory, channel: Channel, person: Person): bigint {
  const { guildId } = channel;
  const granted = guildId
    ? directory.roles.permissionsOf(guildId, person.id)
    : EVERYONE | (person.isManager ? Permission.manageServer : 0n);
  const denied = directory.is(channel, 'forbidsExternalApps') ? Permission.useExternalApps : 0n;
  const activities = channel.forbidsActivities ? Permission.useActivities : 0n;
  return granted & ~denied & ~activities;
}

export function appPermissions(directory: Directory, channel: Channel): bigint {
  if (!directory.hasBot(channel)) return VISITOR;
  if (!channel.guildId) return VISITOR | Permission.useExternalEmojis;
  const view = directory.is(channel, 'hiddenFromBot') ? Permission.viewChannel : 0n;
  const attach = directory.is(channel, 'forbidsUploads') ? Permission.attachFiles : 0n;
  const sending = Permission.sendMessages | Permission.sendMessagesInThreads;
  const send = directory.is(channel, 'forbidsPosts') ? sending : 0n;
  const create = directory.is(channel, 'forbidsThreads') ? Permission.createPublicThreads : 0n;
  const inThreads = directory.is(channel, 'forbidsThreadPosts')
    ? Permission.sendMessagesInThreads
    : 0n;
  return (
    directory.roles.permissionsOf(channel.guildId, BOT.id) &
    ~view &
    ~attach &
    ~send &
    ~create &
    ~inThreads
  );
}
