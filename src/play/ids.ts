const DISCORD_EPOCH = 1_420_070_400_000;

/** Discord's ids grow with time. */
export function compareIds(a: string, b: string): number {
  return a.length - b.length || Number(a > b) - Number(a < b);
}

/** When Discord made an id, by its own clock. */
export function timeOfId(id: string): number {
  return Number(BigInt(id) >> 22n) + DISCORD_EPOCH;
}
