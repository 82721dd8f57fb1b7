import { z } from 'zod';
import { bucketOf } from '../store/store.ts';

export const placeSchema = z.object({
  guildId: z.string().optional(),
  channelId: z.string(),
  /** Set for a thread only. */
  parentId: z.string().optional(),
});

export type Place = z.infer<typeof placeSchema>;

/** The server, or the channel where there is none. Limits and claims hold within it. */
export function scopeOf(place: Place): string {
  return place.guildId ?? place.channelId;
}

export function bucketAt(place: Place): number {
  return bucketOf(scopeOf(place));
}

export function tallyChannelOf(place: Place): string {
  return place.parentId ?? place.channelId;
}

export function linkTo(place: Place, messageId?: string): string {
  const channel = `https://discord.com/channels/${place.guildId ?? '@me'}/${place.channelId}`;
  return messageId ? `${channel}/${messageId}` : channel;
}

/** Discord's ids grow with time. */
export function compareIds(a: string, b: string): number {
  return a.length - b.length || Number(a > b) - Number(a < b);
}
