import type { Tournament } from '../../src/features/tournaments/state.ts';
import { buttonsOf } from '../support/reading.ts';
import type { Message } from './fake-discord.ts';

/** A game's document, as far as the auditor reads it. */
export interface StoredGame<State = object> {
  id: string;
  kind: string;
  place: { guildId: string; channelId: string; parentId?: string };
  state: State;
  parent?: string;
  requestIds: string[];
  chat: { message?: { id: string }; pendingPost?: object; isBehind?: boolean; restores?: number };
  endedAt?: number;
}

/** A click as it was made, whatever became of it. */
export interface Click {
  id: string;
  by: string;
  at: number;
  view: Message;
  customId: string;
  label: string;
}

/** Adds to the auditor's books, for the game in hand. */
export type Count = (userId: string, tally: string, counts: Record<string, number>) => void;

/** A button that acts on the message's own game, which Rematch, Review and a tournament's way out do not. */
export function ownButtonOf(message: Message) {
  return buttonsOf(message).find(
    ({ label, custom_id }) =>
      label !== 'Rematch' && label !== 'Review' && !custom_id?.includes(':remote:'),
  );
}

export function isTournament(game: StoredGame): game is StoredGame<Tournament> {
  return game.kind === 'tournament';
}
