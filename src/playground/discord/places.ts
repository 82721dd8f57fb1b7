// What follows from where something happens. The chat page imports this too.
import type { Channel, Person } from './model.ts';

export const Context = { server: 0, botDm: 1, otherDm: 2 } as const;
export const Install = { server: 0, user: 1 } as const;

export function contextOf({ guildId, kind }: Channel): number {
  if (guildId) return Context.server;
  return kind === 'dm' || kind === 'group-dm' ? Context.otherDm : Context.botDm;
}

const ChannelType = {
  text: 0,
  directMessage: 1,
  groupDm: 3,
  announcement: 5,
  announcementThread: 10,
  publicThread: 11,
  privateThread: 12,
  forum: 15,
} as const;

export function typeOf(channel: Channel): number {
  const { kind, guildId, parentId, isPrivate, isForum, isAnnouncement } = channel;
  if (!guildId) return kind === 'group-dm' ? ChannelType.groupDm : ChannelType.directMessage;
  if (isAnnouncement) return parentId ? ChannelType.announcementThread : ChannelType.announcement;
  if (parentId) return isPrivate ? ChannelType.privateThread : ChannelType.publicThread;
  return isForum ? ChannelType.forum : ChannelType.text;
}

/** Whether a channel option that is filled in `here` offers a channel. */
export function isOnOffer(
  channel: Channel,
  here: Channel,
  types: readonly number[] | undefined,
): boolean {
  const isNear = here.guildId ? channel.guildId === here.guildId : channel.id === here.id;
  return isNear && !channel.deleted && (types?.includes(typeOf(channel)) ?? true);
}

export function isMember({ members }: Channel, personId: Person['id']): boolean {
  return members?.includes(personId) ?? true;
}
