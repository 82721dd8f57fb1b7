import { followZone as followSeason } from '../../records/season-points.ts';
import type { Transaction } from '../../store/transaction.ts';

/** Runs in the commit that changes a server's zone, after its settings are put. */
export type ZoneFollower = (
  transaction: Transaction,
  change: { guildId: string; from: string; to: string; now: number },
) => Promise<void>;

/** Whatever else has wakes that go by a server's zone. */
export const zoneFollowers: readonly ZoneFollower[] = [followSeason];
