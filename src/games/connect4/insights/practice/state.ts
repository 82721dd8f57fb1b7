// A position is the columns that lead to it. It is learnt once it is answered at the first try.

import { z } from 'zod';
import type { JudgedMistake, MistakeKind } from '../../review/judgement.ts';
import type { JudgedGame } from '../state.ts';

/** A missed position comes back after this many others. */
export const OTHERS_BETWEEN = 3;
/** These take far more than a look at the board, so they are served last. */
const DEEP_KINDS: readonly MistakeKind[] = ['opening', 'planning'];

const attemptSchema = z.object({
  position: z.string(),
  wrong: z.array(z.int()),
  /** The column that was found, or else shown. */
  answer: z.object({ column: z.int(), isShown: z.boolean() }).optional(),
});

export const practiceSchema = z.object({
  /** The number of the latest attempt. Buttons carry it, so those of an earlier one do nothing. */
  served: z.int(),
  /** When each position was learnt. Going wrong there in a later game brings it back. */
  learnt: z.record(z.string(), z.number()),
  /** The number of the attempt in which each position was last missed. */
  missed: z.record(z.string(), z.int()),
  attempt: attemptSchema.optional(),
});

export type Practice = z.infer<typeof practiceSchema>;
export type Attempt = z.infer<typeof attemptSchema>;

export const NO_PRACTICE: Practice = { served: 0, learnt: {}, missed: {} };

/** The position before one of the player's mistakes. */
export interface Exercise extends JudgedMistake {
  readonly position: string;
  readonly game: JudgedGame;
}

/** Each position once, from the latest game that had it. Plain ones come first, then the newest. */
export function exercisesIn(games: readonly JudgedGame[]): Exercise[] {
  const byPosition = new Map<string, Exercise>();
  for (const game of games) {
    for (const mistake of game.mistakes) {
      const position = game.moves.slice(0, mistake.move - 1);
      if (!byPosition.has(position)) byPosition.set(position, { ...mistake, position, game });
    }
  }
  const depthOf = ({ kind }: Exercise): number => Number(DEEP_KINDS.includes(kind));
  return [...byPosition.values()].sort((a, b) => depthOf(a) - depthOf(b));
}

/** Those not yet learnt, in the order in which they will be served. */
export function exercisesLeft(games: readonly JudgedGame[], practice = NO_PRACTICE): Exercise[] {
  const { served, learnt, missed } = practice;
  const left = exercisesIn(games).filter(
    ({ position, game }) => (learnt[position] ?? -1) < game.at,
  );
  const missedIn = ({ position }: Exercise): number => missed[position] ?? 0;
  const fresh = left.filter((one) => missedIn(one) === 0);
  const again = left.filter((one) => missedIn(one) > 0).sort((a, b) => missedIn(a) - missedIn(b));
  const isDue = (one: Exercise): boolean => served - missedIn(one) >= OTHERS_BETWEEN;
  return [...again.filter(isDue), ...fresh, ...again.filter((one) => !isDue(one))];
}

/** Begins an attempt, and forgets the positions whose games are no longer stored. */
export function serve(
  practice: Practice,
  { position }: Exercise,
  games: readonly JudgedGame[],
): Practice {
  const stored = new Set(exercisesIn(games).map((one) => one.position));
  const kept = (all: Record<string, number>): Record<string, number> =>
    Object.fromEntries(Object.entries(all).filter(([one]) => stored.has(one)));
  return {
    ...practice,
    served: practice.served + 1,
    learnt: kept(practice.learnt),
    missed: kept(practice.missed),
    attempt: { position, wrong: [] },
  };
}

export function afterGuess(
  practice: Practice,
  { position, better }: Exercise,
  column: number,
  now: number,
): Practice {
  const { attempt } = practice;
  if (!attempt || attempt.answer || attempt.wrong.includes(column)) return practice;
  if (!better.includes(column))
    return withMiss(practice, { ...attempt, wrong: [...attempt.wrong, column] });
  const found = { ...attempt, answer: { column, isShown: false } };
  if (attempt.wrong.length > 0) return { ...practice, attempt: found };
  const { [position]: _forgiven, ...missed } = practice.missed;
  return { ...practice, learnt: { ...practice.learnt, [position]: now }, missed, attempt: found };
}

export function afterShowing(practice: Practice, { better: [column] }: Exercise): Practice {
  const { attempt } = practice;
  if (!attempt || attempt.answer || column === undefined) return practice;
  return withMiss(practice, { ...attempt, answer: { column, isShown: true } });
}

function withMiss(practice: Practice, attempt: Attempt): Practice {
  const missed = { ...practice.missed, [attempt.position]: practice.served };
  return { ...practice, missed, attempt };
}
