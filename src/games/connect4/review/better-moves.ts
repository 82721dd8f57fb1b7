import type { Solver } from '../engine/solver.ts';
import { positionAfter } from '../rules.ts';
import type { JudgedMove } from './analysis.ts';
import { keepsValue } from './best-play.ts';
import { findAttack, playableCells, wins } from './reasons/threats.ts';

/** What a move does in plain sight, from best to worst. */
const SIGHTS = { makesFour: 0, isQuiet: 1, allowsDouble: 2, allowsFour: 3 } as const;

/** The columns that avoid a mistake which cost something, or overlooked something plain. */
export function betterMoves(solver: Solver, { earlier, before, after }: JudgedMove): number[] {
  const best = playableCells(positionAfter(earlier))
    .map(({ column }) => column)
    .filter((column) => keepsValue(solver, earlier, column, before));
  if (after < before) return best;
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
