// Which moves were mistakes. Reviews and the figures over many games both count these.

import type { Solver } from '../engine/solver.ts';
import type { Value } from '../levels.ts';
import { positionAfter } from '../rules.ts';
import type { JudgedMove, Mistake } from './analysis.ts';
import { negate } from './best-play.ts';
import { betterMoves } from './better-moves.ts';
import { findHaste } from './reasons/haste.ts';
import { allowedSequence, findTactic } from './reasons/tactics.ts';

/** The longest that a computer's move waits for a game that is judged in the background. */
const SLICE = { nodes: 10_000, moves: 1 };

/** A game is judged backwards, so that each search finds the later positions in the table. */
export interface Judging {
  /** The moves up to this one are still to be judged. */
  readonly move: number;
  /** What the position after that move is worth to the side to move, once that is known. */
  readonly value?: Value;
  readonly mistakes: readonly Mistake[];
}

export function worthOf(solver: Solver, moves: string): Value {
  const { outcome } = positionAfter(moves);
  if (outcome) return outcome === 'tie' ? 0 : -1;
  return solver.value(moves);
}

/** Judges all but the first `given` moves. */
export function findMistakes(solver: Solver, moves: string, given: number): readonly Mistake[] {
  let judging: Judging = { move: moves.length, mistakes: [] };
  while (judging.move > given) judging = judgeOneMore(solver, moves, judging);
  return judging.mistakes;
}

/** One short step of `findMistakes`. The solver's table keeps what was proved, so the next gets further. */
export function judgeSlice(solver: Solver, moves: string, given: number, from: Judging): Judging {
  let judging = from;
  const last = Math.max(given, from.move - SLICE.moves);
  solver.within(SLICE.nodes, () => {
    while (judging.move > last) judging = judgeOneMore(solver, moves, judging);
  });
  return judging;
}

function judgeOneMore(solver: Solver, moves: string, { move, value, mistakes }: Judging): Judging {
  const after = negate(value ?? worthOf(solver, moves.slice(0, move)));
  const earlier = moves.slice(0, move - 1);
  // The move played shows that at least `after` was to be had, so only better needs a search.
  const wasBest = after === 1 || (after === -1 && !solver.isAtLeast(earlier, 0));
  const before = wasBest ? after : solver.isAtLeast(earlier, 1) ? 1 : 0;
  const mistake = mistakeOf(solver, { earlier, column: Number(moves[move - 1]), before, after });
  return { move: move - 1, value: before, mistakes: mistake ? [mistake, ...mistakes] : mistakes };
}

function mistakeOf(solver: Solver, judged: JudgedMove): Mistake | undefined {
  const { earlier, column, before, after } = judged;
  const common = { move: earlier.length + 1, before, after };
  const tactic = findTactic(judged);
  if (tactic || after < before) return { ...common, tactic, better: betterMoves(solver, judged) };
  const haste = before === -1 ? findHaste(solver, earlier, column) : undefined;
  return haste && { ...common, ...haste, tactic: allowedSequence(judged) };
}
