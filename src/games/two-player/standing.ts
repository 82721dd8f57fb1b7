import type { Colour } from './colour.ts';
import { type BoardGame, type Match, pointsOf, resultOf, seriesAfter } from './state.ts';

/** What a finished game means for its match. */
export type Standing =
  | { readonly type: 'goesOn'; readonly next: number }
  | { readonly type: 'won'; readonly winner: Colour }
  | { readonly type: 'level' | 'stopped' };

/**
 * Undefined while the game goes on, and for a single game or a tournament's. An aborted game stops
 * its match, so someone who has walked away loses one game at most.
 */
export function standingOf(game: BoardGame, match: Match): Standing | undefined {
  const { games, leg } = match;
  const result = resultOf(game, match);
  if (!games || !leg || !result) return undefined;
  if (result.type === 'aborted') return { type: 'stopped' };
  const { red, black } = pointsOf(seriesAfter(game, match));
  const gamesLeft = games - leg.number;
  if (Math.abs(red - black) > gamesLeft)
    return { type: 'won', winner: red > black ? 'red' : 'black' };
  return gamesLeft > 0 ? { type: 'goesOn', next: leg.number + 1 } : { type: 'level' };
}
