import type { Colour } from '../../games/two-player/colour.ts';
import type { Result } from './state.ts';

/** How a game counts, after any ruling. */
export function outcomeOf({ winner, ruling }: Result): Colour | 'tie' | 'void' {
  if (ruling) return ruling.to ?? 'void';
  return winner === 'unshown' ? 'void' : winner;
}
