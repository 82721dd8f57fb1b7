import { Problem } from '../base/problem.ts';
import type { Settings } from './settings.ts';

/** Throws a `Problem` with these causes and their fixes, unless the host has accepted the loss. */
export function refuseLoss(causes: readonly string[], { ACCEPT_DATA_LOSS }: Settings): void {
  if (causes.length === 0 || ACCEPT_DATA_LOSS) return;
  const otherwise = 'To run anyway, and risk every game and rating, set ACCEPT_DATA_LOSS=true.';
  throw new Problem([...causes, otherwise].join('\n'));
}
