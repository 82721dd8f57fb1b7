import type { Colour } from '../../two-player/colour.ts';
import { type Analysis, isCostly, type Mistake, moverOf, type Reason } from './analysis.ts';

/** What a player can see by looking a move or two ahead, plainest first. */
const PLAIN: readonly (readonly Reason['type'][])[] = [
  ['missedFour', 'missedBlock', 'underThreat'],
  ['openThree', 'allowedDouble', 'missedDouble'],
];

/**
 * What the reader has most to learn from: a mistake of their own, or else the loser's lesson. For a
 * loser who made no mistake, that is the story of the game. Undefined if nobody lost or went wrong.
 */
export function chooseLesson(
  analysis: Analysis,
  loser: Colour | undefined,
  reader?: Colour,
): Mistake | 'story' | undefined {
  const { mistakes, turningPoint } = analysis;
  const of = (colour: Colour): Mistake | undefined =>
    mostTelling(
      mistakes.filter((mistake) => moverOf(mistake) === colour),
      turningPoint,
    );
  return (
    (reader && of(reader)) ?? (loser ? (of(loser) ?? 'story') : mostTelling(mistakes, turningPoint))
  );
}

function mostTelling(mistakes: readonly Mistake[], turningPoint?: Mistake): Mistake | undefined {
  const decisive = mistakes.filter(({ move }) => move >= (turningPoint?.move ?? 0));
  return (
    plainest(decisive) ??
    decisive.find(isCostly) ??
    plainest(mistakes) ??
    mistakes.findLast(isCostly) ??
    mistakes.at(-1)
  );
}

function plainest(mistakes: readonly Mistake[]): Mistake | undefined {
  return PLAIN.map((types) =>
    mistakes.findLast(({ tactic }) => tactic && types.includes(tactic.type)),
  ).find((mistake) => mistake !== undefined);
}
