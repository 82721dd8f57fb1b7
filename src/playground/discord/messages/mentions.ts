import type { ChatMessage, Person, Role } from '../model.ts';
import { allComponents, displayedTexts } from './component-tree.ts';
import type { AllowedMentions } from './draft.ts';
import { Flag } from './flags.ts';

const USER_MENTION = /(?<=<@!?)\d+(?=>)/g;
const ROLE_MENTION = /(?<=<@&)\d+(?=>)/g;
const EVERYONE_MENTION = /@(everyone|here)/;

/** The ids of the users whom a new message notifies. */
export function pingedBy(
  message: ChatMessage,
  requested: AllowedMentions | undefined,
  everyone: Person[],
  pingableRoles: Role[],
): string[] {
  if (message.flags & Flag.suppressNotifications) return [];
  const allowed: AllowedMentions = requested ?? {
    parse: message.interaction ? ['users'] : ['users', 'roles', 'everyone'],
  };
  const text = [message.content, ...displayedTexts(allComponents(message.components))].join('\n');

  const named = (text.match(USER_MENTION) ?? []).filter(
    (id) => allowed.parse?.includes('users') || allowed.users?.includes(id),
  );
  const holders = (text.match(ROLE_MENTION) ?? [])
    .filter((id) => allowed.parse?.includes('roles') || allowed.roles?.includes(id))
    .flatMap((id) => pingableRoles.find((role) => role.id === id)?.holders ?? []);
  const crowd = allowed.parse?.includes('everyone') && EVERYONE_MENTION.test(text) ? everyone : [];
  const pinged = new Set([...named, ...holders, ...crowd.map(({ id }) => id)]);
  return [...pinged].filter((id) => !message.visibleTo || id === message.visibleTo);
}
