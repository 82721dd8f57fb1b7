// What follows from where something happens. The chat page imports this too.
import type { Channel, Person } from './model.ts';

export const Context = { server: 0, botDm: 1, otherDm: 2 } as const;
export const Install = { server: 0, user: 1 } as const;

export function contextOf({ guildId, kind }: Channel): number {
  if (guildId) return Context.server;
  return kind === 'dm' || kind === 'group-dm' ? Context.otherDm : Context.botDm;
}

export function isMember({ members }: Channel, personId: Person['id']): boolean {
  return members?.includes(personId) ?? true;
}
