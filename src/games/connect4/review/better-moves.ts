import { COLUMN_NUMBERS, positionAfter } from '../rules.ts';
import { type ColumnValues, isCostly, type Mistake } from './analysis.ts';
import { findAttack, wins } from './reasons/threats.ts';

/** What a move does in plain sight, from best to worst. */
const SIGHTS = { makesFour: 0, isQuiet: 1, allowsDouble: 2, allowsFour: 3 } as const;

/** The columns that avoid a mistake. `earlier` and `values` are of the position before it. */
export function betterMoves(
  earlier: string,
  mistake: Mistake,
  values: ColumnValues,
): readonly number[] {
  if (mistake.haste) return mistake.haste.better;
  const best = COLUMN_NUMBERS.filter((column) => values[column - 1] === mistake.before);
  if (isCostly(mistake)) return best;
  // The move played was worth as much as any, so only what it overlooked tells them apart.
  const least = Math.min(...best.map((column) => sightOf(earlier + column)));
  return best.filter((column) => sightOf(earlier + column) === least);
}

function sightOf(moves: string): number {
  const position = positionAfter(moves);
  if (position.winning.length > 0) return SIGHTS.makesFour;
  if (wins(position).length > 0) return SIGHTS.allowsFour;
  return findAttack(moves, 1) ? SIGHTS.allowsDouble : SIGHTS.isQuiet;
}
