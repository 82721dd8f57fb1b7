export const DAY_MS = 24 * 3_600_000;

/** Days since 1970, in UTC. */
export function dayOf(moment: number): number {
  return Math.floor(moment / DAY_MS);
}
