import { type Colour, colourToMove, opposite } from '../../two-player/colour.ts';
import { positionAfter } from '../rules.ts';
import type { Analysis } from './analysis.ts';
import type { NotatedGame } from './notation.ts';

/** Who could force a win, or had won, when the game ended. */
export function aheadAtEnd(moves: string, { finalValue }: Analysis): Colour | undefined {
  if (finalValue === 0) return undefined;
  return finalValue === 1 ? colourToMove(moves) : opposite(colourToMove(moves));
}

/** Whether the loser was also lost on the board. */
export function isDecided(moves: string, analysis: Analysis, loser: Colour): boolean {
  return aheadAtEnd(moves, analysis) === opposite(loser);
}

/** By a four, by resigning or on time. */
export function loserOf({ moves, ending }: NotatedGame): Colour | undefined {
  const { outcome } = positionAfter(moves);
  if (outcome) return outcome === 'tie' ? undefined : opposite(outcome);
  return ending === 'aborted' ? undefined : ending?.loser;
}
