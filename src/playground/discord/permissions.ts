import type { Directory } from './directory.ts';
import type { Channel, Person } from './model.ts';

const Permission = {
  manageServer: 1n << 5n,
  viewChannel: 1n << 10n,
  sendMessages: 1n << 11n,
  embedLinks: 1n << 14n,
  attachFiles: 1n << 15n,
  readMessageHistory: 1n << 16n,
  mentionEveryone: 1n << 17n,
  useExternalEmojis: 1n << 18n,
  useApplicationCommands: 1n << 31n,
  createPublicThreads: 1n << 35n,
  sendMessagesInThreads: 1n << 38n,
  useActivities: 1n << 39n,
  useExternalApps: 1n << 50n,
};

/** What an app may put in its responses where it has no bot. */
const VISITOR = Permission.embedLinks | Permission.attachFiles | Permission.mentionEveryone;

/** What a server gives everyone, the bot included. */
export const EVERYONE =
  VISITOR |
  Permission.viewChannel |
  Permission.sendMessages |
  Permission.readMessageHistory |
  Permission.useApplicationCommands |
  Permission.createPublicThreads |
  Permission.sendMessagesInThreads |
  Permission.useActivities |
  Permission.useExternalApps;

export function memberPermissions(directory: Directory, channel: Channel, person: Person): bigint {
  const granted = person.isManager ? Permission.manageServer : 0n;
  const denied = directory.is(channel, 'forbidsExternalApps') ? Permission.useExternalApps : 0n;
  const activities = channel.forbidsActivities ? Permission.useActivities : 0n;
  return (EVERYONE | granted) & ~denied & ~activities;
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
  return EVERYONE & ~view & ~attach & ~send & ~create & ~inThreads;
}
