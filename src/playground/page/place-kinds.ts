// How the page names, groups and explains each kind of place.
import type { Place } from '../protocol.ts';
import type { IconName } from './icon.tsx';

export function iconOf({ kind, parentId, hiddenFromBot }: Place): IconName {
  if (kind) return kind === 'group-dm' ? 'group' : 'at';
  if (parentId) return 'thread';
  return hiddenFromBot ? 'lock' : 'hash';
}

export function groupOf({ guildId, hasBot }: Place): string {
  if (!guildId) return 'Direct messages';
  return hasBot ? 'Server with Fours' : 'Server without Fours';
}

export function greetingOf({ kind, name, parentId }: Place): string {
  if (kind === 'bot-dm') return `You and ${name}`;
  if (kind === 'dm') return name;
  return `Welcome to ${kind || parentId ? name : `#${name}`}`;
}

const ONLY_ANSWERS = 'It answers commands and clicks, but cannot post, or edit after 15 minutes.';
const FREE = 'It can answer, post and edit at any time.';

/** What the bot can and cannot do there. */
export function noteOf({ guildId, hasBot, hiddenFromBot }: Place): string {
  if (!hasBot) return `Fours is not in this ${guildId ? 'server' : 'chat'}. ${ONLY_ANSWERS}`;
  if (hiddenFromBot) return `Fours cannot see this channel. ${ONLY_ANSWERS}`;
  return `${guildId ? 'Fours is in this server.' : 'Only you and Fours are here.'} ${FREE}`;
}
