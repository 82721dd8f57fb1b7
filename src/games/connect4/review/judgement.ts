// A game's mistakes in brief, for adding up over many games.

import { type Text, text } from '../../../ui/text.ts';
import type { Colour } from '../../two-player/colour.ts';
import { type Mistake, moverOf, type Reason } from './analysis.ts';

/** These are stored, so none may be renamed. */
export const MISTAKE_KINDS = [
  'missedWin',
  'missedBlock',
  'underThreat',
  'allowedTrap',
  'spoiledThreat',
  'opening',
  'planning',
] as const;
export type MistakeKind = (typeof MISTAKE_KINDS)[number];

const OPENING_MOVES = 10;
const KINDS: Partial<Record<Reason['type'], MistakeKind>> = {
  missedFour: 'missedWin',
  missedDouble: 'missedWin',
  missedSequence: 'missedWin',
  missedBlock: 'missedBlock',
  underThreat: 'underThreat',
  openThree: 'allowedTrap',
  allowedDouble: 'allowedTrap',
  allowedSequence: 'allowedTrap',
  spoiledThreat: 'spoiledThreat',
};

export interface JudgedMistake {
  /** Counted from 1 over both players' moves. */
  readonly move: number;
  readonly kind: MistakeKind;
  /** The columns that avoid it. */
  readonly better: readonly number[];
}

interface Counts {
  readonly moves: number;
  readonly mistakes: number;
}

export interface Judgement {
  readonly mistakes: readonly JudgedMistake[];
}

export function judgementOf(found: readonly Mistake[]): Judgement {
  const mistakes = found.map(({ move, tactic, better }): JudgedMistake => {
    const other = move <= OPENING_MOVES ? 'opening' : 'planning';
    return { move, kind: (tactic && KINDS[tactic.type]) ?? other, better };
  });
  return { mistakes };
}

/** The first `given` moves belong to nobody. */
export function countsOf(
  moves: string,
  given: number,
  found: readonly Mistake[],
  colour: Colour,
): Counts {
  const shareOf = (both: number): number => Math.floor((colour === 'red' ? both + 1 : both) / 2);
  return {
    moves: shareOf(moves.length) - shareOf(given),
    mistakes: found.filter((mistake) => moverOf(mistake) === colour).length,
  };
}

export function kindInWords(kind: MistakeKind): Text {
  return text(`review.kind.${kind}`);
}
