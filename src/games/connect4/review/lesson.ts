import type { Value } from '../levels.ts';
import { isCostly, type Mistake, type Reason } from './analysis.ts';

/** What a player can see by looking a move or two ahead, plainest first. */
const PLAIN: readonly (readonly Reason['type'][])[] = [
  ['missedFour', 'missedBlock', 'underThreat'],
  ['openThree', 'allowedDouble', 'missedDouble'],
];

/**
 * The mistake that there is most to learn from, made if possible by the side that ended up lost.
 * `finalValue` is for the side to move after `played` moves.
 */
export function chooseLesson(
  mistakes: readonly Mistake[],
  played: number,
  finalValue: Value,
): Mistake | undefined {
  const loserParity = (finalValue === 1 ? played : played + 1) % 2;
  const losers = mistakes.filter(({ move }) => finalValue === 0 || move % 2 === loserParity);
  const turningPoint = mistakes.findLast(isCostly);
  const decisive = losers.filter(({ move }) => move >= (turningPoint?.move ?? 0));
  return (
    plainest(decisive) ??
    (turningPoint?.reason ? turningPoint : undefined) ??
    plainest(losers) ??
    turningPoint ??
    mistakes.at(-1)
  );
}

function plainest(mistakes: readonly Mistake[]): Mistake | undefined {
  return PLAIN.map((types) =>
    mistakes.findLast(({ reason }) => reason && types.includes(reason.type)),
  ).find((mistake) => mistake !== undefined);
}
