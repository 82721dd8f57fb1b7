import type { Chat } from './chat.ts';

export function channelOnShard(chat: Chat, shard: number) {
  const guildId = `${(BigInt(2 ** 36 + shard) << 22n).toString()}`;
  return chat.discord.addChannel({ name: `shard-${shard}`, guildId });
}
