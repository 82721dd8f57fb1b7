import type { Roll } from '../../play/game.ts';
import { positionAfter } from './rules.ts';

/** Every opening of three moves that is drawn with best play. */
export const BALANCED_OPENINGS: readonly string[] = `
  112 113 211 213 225 242 244 263 266 273 275 311 312 313 315 316 322 325
  332 334 343 344 353 355 362 363 364 365 366 372 375 411 424 425 433 434
  454 455 463 464 477 513 516 522 523 524 525 526 533 535 544 545 554 556
  563 566 572 573 575 576 577 613 615 622 625 644 646 663 675 677 775 776`
  .trim()
  .split(/\s+/);

/** While there are others, it avoids the positions of `used`, by any order of moves or mirrored. */
export function rollOpening(roll: Roll, used: readonly string[] = []): string {
  const seen = new Set(used.map(shapeOf));
  const fresh = BALANCED_OPENINGS.filter((opening) => !seen.has(shapeOf(opening)));
  const choices = fresh.length > 0 ? fresh : BALANCED_OPENINGS;
  return choices[roll(choices.length) - 1] ?? '';
}

/** For rules that have no `Roll`: the openings that follow from one whole number, counted from 0. */
export function openingAt(seed: number, pair = 0): string {
  const used: string[] = [];
  while (used.length <= pair) used.push(rollOpening((sides) => (Math.abs(seed) % sides) + 1, used));
  return used[pair] ?? '';
}

function shapeOf(moves: string): string {
  const { stacks } = positionAfter(moves);
  return [stacks, stacks.toReversed()].map((image) => image.join('|')).sort()[0] ?? '';
}
