import { z } from 'zod';
import type { Counts, Score, Tally } from '../games/game.ts';
import { isUser } from '../games/person.ts';
import { decodeOrReport } from '../store/document.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';

/** One player's totals in one game in one channel. */
const tallySchema = z.object({ name: z.string(), counts: z.record(z.string(), z.int()) });

export interface Standing extends z.infer<typeof tallySchema> {
  readonly userId: string;
}

function rankingOf(channelId: string, tally: Tally): string {
  return `tally:${channelId}:${tally.name}`;
}

/** Adds what a step earned. It shares the step's commit, so it counts exactly once. */
export async function addToTallies(
  transaction: Transaction,
  channelId: string,
  before: readonly Score[],
  after: readonly Score[],
): Promise<void> {
  for (const { player, tally, counts } of after.filter((score) => isUser(score.player))) {
    const ranking = rankingOf(channelId, tally);
    const earlier = before.find((score) => score.player.id === player.id)?.counts ?? {};
    const earned = combine(counts, earlier, -1);
    if (Object.values(earned).every((amount) => amount === 0)) continue;
    const key = `${ranking}:${player.id}`;
    const total = combine((await transaction.get(key, tallySchema))?.counts ?? {}, earned, 1);
    transaction.put(key, { name: player.name, counts: total });
    transaction.rank(ranking, player.id, tally.rank(total));
  }
}

export interface StandingsQuery {
  readonly bucket: number;
  readonly channelId: string;
  readonly tally: Tally;
  readonly size: number;
  readonly viewerId: string;
}

/** The leaders, and the viewer if they have played but are not among them. */
export async function readStandings(
  store: Store,
  { bucket, channelId, tally, size, viewerId }: StandingsQuery,
  report: (error: unknown) => void,
): Promise<{ leaders: Standing[]; viewer?: Standing }> {
  const ranking = rankingOf(channelId, tally);
  const leaderIds = await store.ranked(bucket, ranking, 0, size);
  const ids = [...new Set([...leaderIds, viewerId])];
  const texts = await store.read(
    bucket,
    ids.map((id) => `${ranking}:${id}`),
  );
  const standings = ids.flatMap((userId, index) => {
    const stored = decodeOrReport(`${ranking}:${userId}`, texts[index], tallySchema, report);
    return stored ? [{ userId, ...stored }] : [];
  });
  return {
    leaders: standings.filter(({ userId }) => leaderIds.includes(userId)),
    viewer: standings.find(({ userId }) => !leaderIds.includes(userId)),
  };
}

function combine(base: Counts, other: Counts, sign: 1 | -1): Counts {
  const result = { ...base };
  for (const [name, amount] of Object.entries(other)) {
    result[name] = (result[name] ?? 0) + sign * amount;
  }
  return result;
}
