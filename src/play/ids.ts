const DISCORD_EPOCH = 1_420_070_400_000;

/** Discord's ids grow with time. */
export function compareIds(a: string, b: string): number {
  return a.length - b.length || Number(a > b) - Number(a < b);
}

/** When Discord made an id, by its own clock. */
export function timeOfId(id: string): number {
  return Number(BigInt(id) >> 22n) + DISCORD_EPOCH;
}

/** An id like Discord's, for a request that Discord knows nothing of. */
export function newId(now: number, roll: (sides: number) => number): string {
  return `${(BigInt(Math.floor(now) - DISCORD_EPOCH) << 22n) + BigInt(roll(2 ** 22) - 1)}`;
}
