import { z } from 'zod';
import type { Place } from '../../play/place.ts';
import type { StoredGame } from '../../play/stored-game.ts';
import { userIds } from '../../ui/person.ts';
import { chatStateSchema } from './chat-state.ts';

export const chatNotesSchema = z.object({
  chat: chatStateSchema,
  /** The turn whose reminder has been made. */
  remindedTurn: z.int().optional(),
});

/** A game, with the messages that show it. */
export type ChatGame = StoredGame & z.infer<typeof chatNotesSchema>;

/** Whether more than one person must see it. */
export function isShared({ rules, state }: StoredGame): boolean {
  return userIds(rules.people.players(state)).length > 1;
}

export function linkTo(place: Place, messageId?: string): string {
  const channel = `https://discord.com/channels/${place.guildId ?? '@me'}/${place.channelId}`;
  return messageId ? `${channel}/${messageId}` : channel;
}

export function linkToGame({ place, chat }: ChatGame): string {
  return linkTo(place, chat.message?.id);
}
