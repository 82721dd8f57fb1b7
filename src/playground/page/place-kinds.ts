// How the page names, groups and explains each kind of place.
import type { Place } from '../protocol.ts';
import type { IconName } from './icon.tsx';

export function iconOf({ kind, parentId, hiddenFromBot }: Place): IconName {
  if (kind) return kind === 'group-dm' ? 'group' : 'at';
  if (parentId) return 'thread';
  return hiddenFromBot ? 'lock' : 'hash';
}

export function groupOf({ guildId, hasBot, isInstalled, forbidsExternalApps }: Place): string {
  if (!guildId) return 'Direct messages';
  if (hasBot) return 'Server with Fours';
  if (forbidsExternalApps) return 'Server that forbids own apps';
  return isInstalled ? 'Server with only its commands' : 'Server without Fours';
}

/** A word or two beside the name, for what sets a channel apart. */
export function tagOf(place: Place): string | undefined {
  if (place.locked) return 'locked';
  if (place.archived) return 'archived';
  if (place.isPrivate) return 'private';
  if (place.hiddenFromBot) return 'hidden from bot';
  return place.forbidsUploads ? 'no uploads' : undefined;
}

export function greetingOf({ kind, name, parentId }: Place): string {
  if (kind === 'bot-dm') return `You and ${name}`;
  if (kind === 'dm') return name;
  return `Welcome to ${kind || parentId ? name : `#${name}`}`;
}

const ONLY_ANSWERS = 'It answers commands and clicks, but cannot post, or edit after 15 minutes.';
const FREE = 'It can answer, post and edit at any time.';

/** What the bot can and cannot do there. */
export function noteOf(place: Place): string {
  const { guildId, hasBot, hiddenFromBot } = place;
  if (place.locked) return 'This thread is locked. Nobody can post, edit or click in it.';
  if (place.archived)
    return 'This thread is archived. Edits fail until a post or a click reopens it.';
  if (place.isPrivate) return `Fours has not joined this private thread. ${ONLY_ANSWERS}`;
  if (place.forbidsUploads) return `Fours may not attach files here. ${FREE}`;
  if (!hasBot && place.isInstalled)
    return `This server has the commands, but not Fours itself. ${ONLY_ANSWERS}`;
  if (!hasBot && place.forbidsExternalApps)
    return 'This server forbids members’ own apps. Only you see what Fours answers.';
  if (!hasBot) return `Fours is not in this ${guildId ? 'server' : 'chat'}. ${ONLY_ANSWERS}`;
  if (hiddenFromBot) return `Fours cannot see this channel. ${ONLY_ANSWERS}`;
  return `${guildId ? 'Fours is in this server.' : 'Only you and Fours are here.'} ${FREE}`;
}
