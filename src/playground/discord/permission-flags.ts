export const Permission = {
  kickMembers: 1n << 1n,
  banMembers: 1n << 2n,
  administrator: 1n << 3n,
  manageServer: 1n << 5n,
  viewChannel: 1n << 10n,
  sendMessages: 1n << 11n,
  manageMessages: 1n << 13n,
  embedLinks: 1n << 14n,
  attachFiles: 1n << 15n,
  readMessageHistory: 1n << 16n,
  mentionEveryone: 1n << 17n,
  useExternalEmojis: 1n << 18n,
  manageRoles: 1n << 28n,
  useApplicationCommands: 1n << 31n,
  createPublicThreads: 1n << 35n,
  sendMessagesInThreads: 1n << 38n,
  useActivities: 1n << 39n,
  useExternalApps: 1n << 50n,
};

export const EVERY_PERMISSION = (1n << 53n) - 1n;

/** What an app may put in its responses where it has no bot. */
export const VISITOR = Permission.embedLinks | Permission.attachFiles | Permission.mentionEveryone;

/** What a server starts by giving everyone, the bot included. */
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
