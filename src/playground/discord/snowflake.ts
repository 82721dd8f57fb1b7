const DISCORD_EPOCH = 1_420_070_400_000;
const TIMESTAMP_SHIFT = 22n;

let latest = 0n;

/** An id that carries the current time and is greater than every earlier one. */
export function newSnowflake(): string {
  const fromClock = BigInt(Date.now() - DISCORD_EPOCH) << TIMESTAMP_SHIFT;
  latest = fromClock > latest ? fromClock : latest + 1n;
  return latest.toString();
}

/** Events outside a server reach shard 0. */
export function shardOf(guildId: string | undefined, shardCount: number): number {
  return guildId ? Number((BigInt(guildId) >> TIMESTAMP_SHIFT) % BigInt(shardCount)) : 0;
}
