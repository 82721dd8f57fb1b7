import { z } from 'zod';
import type { TallyScope } from '../records/keys.ts';
import { bucketOf } from '../store/store.ts';

export const placeSchema = z.object({
  guildId: z.string().optional(),
  channelId: z.string(),
  /** For a thread, the channel that holds it. */
  parentId: z.string().optional(),
  /** Set where only tokens work: the bot is kept out of the channel, or a user brought it here. */
  bot: z.enum(['hidden', 'absent']).optional(),
});

export type Place = z.infer<typeof placeSchema>;

/** The server, or the channel where there is none. Limits and unique keys hold within it. */
export function scopeOf(place: Place): string {
  return place.guildId ?? place.channelId;
}

export function bucketAt(place: Place): number {
  return bucketOf(scopeOf(place));
}

export function tallyScopeOf(place: Place): TallyScope {
  return { scope: scopeOf(place), channelId: place.parentId ?? place.channelId };
}
