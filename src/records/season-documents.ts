import { z } from 'zod';
import type { DocumentKind } from '../store/document.ts';
import { isInOwnBucket } from '../store/store.ts';
import { indexes, rankings } from './keys.ts';
import { endOfMonth } from './months.ts';
import { type Earnings, earningsSchema, pointsOf } from './season-rule.ts';

/** Thousands of seasons that came due in one instant would hold up the games' deadlines. */
const SPREAD_MS = 60_000n;

const seasonSchema = z.object({
  /** `counting` takes no more points, and lasts until its podium is stored. */
  phase: z.enum(['open', 'counting', 'closed']),
  endsAt: z.number(),
  /** A little after its end. */
  closesAt: z.number(),
});

export type Season = z.infer<typeof seasonSchema>;

export function openSeason(guildId: string, month: string, zone: string): Season {
  const endsAt = endOfMonth(zone, month);
  // The millisecond in which the server was made is as good as chance.
  const lag = Number((BigInt(guildId) >> 22n) % SPREAD_MS);
  return { phase: 'open', endsAt, closesAt: endsAt + lag };
}

/**
 * A month in which someone in a server has earned points. Whoever earns more only reads it, so
 * they do not hold each other up, and yet none of their commits can land after its end.
 */
export const seasonKind: DocumentKind<Season> = {
  prefix: 'season',
  format: 1,
  schema: seasonSchema,
  belongsAt: isInOwnBucket(/^season:\d+:\d{4}-(0[1-9]|1[0-2])$/),
  wakeAt: ({ phase, closesAt }) => (phase === 'closed' ? undefined : closesAt),
  listings(key) {
    const [, guildId = ''] = key.split(':');
    return [indexes.records(guildId), indexes.seasons(guildId)].map((ranking) => ({
      ranking,
      member: key,
    }));
  },
};

export const earningsKind: DocumentKind<Earnings> = {
  prefix: 'points',
  format: 1,
  schema: earningsSchema,
  belongsAt: isInOwnBucket(/^points:\d+:\d{4}-\d\d:\d+$/),
  listings(key) {
    const [, guildId = '', month = '', member = ''] = key.split(':');
    return [
      { ranking: indexes.ofPerson(member), member: key },
      { ranking: indexes.records(guildId), member: key },
      { ranking: rankings.season(guildId, month), member, score: (own) => pointsOf(own).total },
    ];
  },
};
