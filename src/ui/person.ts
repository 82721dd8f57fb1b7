import { z } from 'zod';
import { escapeText, isolate } from './markdown.ts';
import { type Phrase, text } from './text.ts';

export const personSchema = z.object({ id: z.string(), name: z.string() });

/** A Discord user, with the display name they had when they were stored. */
export type Person = z.infer<typeof personSchema>;

export const FORGOTTEN: Person = { id: 'forgotten', name: '' };

/** False for a seat that no Discord user fills, such as the computer's. */
export function isUser({ id }: Person): boolean {
  return /^\d+$/.test(id);
}

export function userIds(people: readonly Person[]): string[] {
  return people.filter(isUser).map(({ id }) => id);
}

export function nameOf({ id, name }: Person): Phrase {
  return id === FORGOTTEN.id ? text('person.forgotten') : showName(name);
}

/** A name that changes nothing in the text round it. An empty one would break the bold round it. */
export function showName(name: string): string {
  return isolate(escapeText(name).trim()) || '\ufffd';
}

export function mention(person: Person): Phrase {
  return isUser(person) ? isolate(`<@${person.id}>`, person.name) : nameOf(person);
}
