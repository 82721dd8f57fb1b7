import type { Tournament } from '../../src/features/tournaments/state.ts';
import type { Match } from '../../src/games/two-player/state.ts';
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
  page?: object;
  rematchId?: string;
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

export const OPEN_BOARD = 'Open board';

/** A button that acts on the message's own game, which these and a tournament's way out do not. */
export function ownButtonOf(message: Message) {
  return buttonsOf(message).find(
    ({ label = '', custom_id }) =>
      !['Rematch', 'Next level', 'Review', OPEN_BOARD].includes(label) &&
      !custom_id?.includes(':remote:'),
  );
}

/** Some screen has had it, so its result counts. */
export function hasAppeared({ chat, page }: StoredGame) {
  return (chat.message ?? chat.pendingPost ?? page) !== undefined;
}

export function isMatch(game: StoredGame): game is StoredGame<Match> {
  return game.kind === 'connect4' && 'moves' in game.state;
}

export function isTournament(game: StoredGame): game is StoredGame<Tournament> {
  return game.kind === 'tournament';
}
