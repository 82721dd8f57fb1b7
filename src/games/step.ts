import type { Reaction, Step } from './game.ts';
import { note } from './screen.ts';

export const stale = { type: 'stale' } as const;

export function next<State>(state: State): { type: 'next'; state: State } {
  return { type: 'next', state };
}

export function refuse<Refusal extends string>(
  reason: Refusal,
): { type: 'refused'; reason: Refusal } {
  return { type: 'refused', reason };
}

/** Puts a step's refusal into words. */
export function worded<State, Refusal extends string>(
  step: Step<State, Refusal>,
  words: Readonly<Record<Refusal, string>>,
): Reaction<State> {
  return step.type === 'refused' ? { type: 'aside', screen: note(words[step.reason]) } : step;
}

/** A button's word as a whole number in a range, if it is one. */
export function wholeNumber(
  word: string | undefined,
  min = 0,
  max = Number.MAX_SAFE_INTEGER,
): number | undefined {
  const value = /^\d+$/.test(word ?? '') ? Number(word) : Number.NaN;
  return value >= min && value <= max ? value : undefined;
}
