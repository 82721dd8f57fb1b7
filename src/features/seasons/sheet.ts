import { z } from 'zod';
import { DAY_MS } from '../../base/days.ts';
import { indexes } from '../../records/keys.ts';
import type { KindWithHooks } from '../../store/kind-with-hooks.ts';
import { type Due, isInOwnBucket, type Store } from '../../store/store.ts';
import { transact } from '../../store/transaction.ts';
import { FORGOTTEN, personSchema, userIds } from '../../ui/person.ts';
import type { Tournament } from '../tournaments/state.ts';
import { gamesOf, placingsOf } from '../tournaments/summary.ts';

/** An arena's games can outweigh all else that a server stores. */
const KEEP_GAMES_MS = 365 * DAY_MS;

const standingSchema = z.object({
  person: personSchema,
  place: z.int().optional(),
  points: z.number(),
  games: z.int(),
  left: z.enum(['removed', 'withdrew']).optional(),
});

const gameSchema = z.object({
  number: z.int(),
  round: z.int().optional(),
  /** Rows of the standings, so that each name is stored once. */
  red: z.int(),
  black: z.int(),
  result: z.enum(['red', 'black', 'tie', 'void']),
  /** How it was decided, if not on the board. A ruling's reason may name people, so it is not kept. */
  by: z.enum(['forfeit', 'ruling']).optional(),
  moves: z.string(),
});

const sheetSchema = z.object({
  endedAt: z.number(),
  standings: z.array(standingSchema),
  games: z.array(gameSchema).optional(),
});

export type Sheet = z.infer<typeof sheetSchema>;

export function sheetKey(guildId: string, tournamentId: string): string {
  return `sheet:${guildId}:${tournamentId}`;
}

/** What Download gives of a tournament. It outlives the tournament's own document. */
export const sheetKind: KindWithHooks<Sheet> = {
  prefix: 'sheet',
  format: 1,
  schema: sheetSchema,
  belongsAt: isInOwnBucket(/^sheet:\d+:\d+$/),
  wakeAt: ({ games, endedAt }) => games && endedAt + KEEP_GAMES_MS,
  listings(key, sheet) {
    const [, guildId = ''] = key.split(':');
    const named = userIds(sheet?.standings.map(({ person }) => person) ?? []);
    const rankings = [indexes.records(guildId), ...named.map(indexes.ofPerson)];
    return rankings.map((ranking) => ({ ranking, member: key }));
  },
  async forget(transaction, key, userId) {
    const sheet = await transaction.unlessCorrupt(() => transaction.get(sheetKind, key));
    // A corrupt one may still hold their name.
    if (!sheet) return transaction.delete(sheetKind, key);
    const standings = sheet.standings.map((row) =>
      row.person.id === userId ? { ...row, person: FORGOTTEN } : row,
    );
    transaction.put(sheetKind, key, { ...sheet, standings });
  },
};

export function sheetOf(tournament: Tournament, endedAt: number): Sheet {
  const standings = placingsOf(tournament).map(({ person, place, points, games, left }) => ({
    person,
    place,
    points,
    games,
    left,
  }));
  const rows = new Map(standings.map(({ person }, row) => [person.id, row]));
  const games = gamesOf(tournament).map(
    ({ number, round, red, black, result, isForfeit, ruling, moves }) => ({
      number,
      round,
      red: rows.get(red.id) ?? -1,
      black: rows.get(black.id) ?? -1,
      result,
      by: ruling ? ('ruling' as const) : isForfeit ? ('forfeit' as const) : undefined,
      moves,
    }),
  );
  return { endedAt, standings, games };
}

export function dropOldGames(
  { store, time }: { store: Store; time: { now(): number } },
  { bucket, key }: Due,
): Promise<void> {
  return transact(store, bucket, async (transaction) => {
    const sheet = await transaction.get(sheetKind, key);
    const isOld = sheet && time.now() >= sheet.endedAt + KEEP_GAMES_MS;
    transaction.put(sheetKind, key, isOld ? { ...sheet, games: undefined } : sheet);
  });
}
