import type { Colour } from '../../two-player/colour.ts';
import { resultOf } from '../../two-player/state.ts';
import { positionAfter } from '../rules.ts';
import { connect4BoardGame, type Match } from '../state.ts';

/** How a game ended, where its moves do not show it. */
export type Ending = { readonly loser: Colour; readonly how: 'resigned' | 'timeout' } | 'aborted';

const ENDINGS: Readonly<Record<string, Ending>> = {
  r: { loser: 'red', how: 'resigned' },
  b: { loser: 'black', how: 'resigned' },
  R: { loser: 'red', how: 'timeout' },
  B: { loser: 'black', how: 'timeout' },
  a: 'aborted',
};

export interface NotatedGame {
  readonly moves: string;
  /** How many of the moves were on the board when the game began. */
  readonly given: number;
  readonly ending?: Ending;
}

/**
 * A finished game in few enough characters for a button: its columns, with a hyphen after any that
 * were given, and a letter for its ending.
 */
export function notate(match: Match): string {
  const { moves, given, forfeit } = match;
  const columns = given ? `${moves.slice(0, given)}-${moves.slice(given)}` : moves;
  if (resultOf(connect4BoardGame, match)?.type === 'aborted') return `${columns}a`;
  if (!forfeit) return columns;
  const letter = forfeit.by.charAt(0);
  return columns + (forfeit.how === 'timeout' ? letter.toUpperCase() : letter);
}

/** Undefined unless the moves are legal. */
export function readNotation(text: string): NotatedGame | undefined {
  const ending = ENDINGS[text.slice(-1)];
  const columns = ending ? text.slice(0, -1) : text;
  const moves = columns.replace('-', '');
  try {
    positionAfter(moves);
    return { moves, given: Math.max(0, columns.indexOf('-')), ending };
  } catch {
    return undefined;
  }
}
