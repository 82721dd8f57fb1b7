import { z } from 'zod';
import { userIds } from '../games/person.ts';
import { indexes } from '../records/filing.ts';
import { decodeOrReport } from '../store/document.ts';
import type { Store } from '../store/store.ts';
import { Transaction } from '../store/transaction.ts';
import { bucketAt, type Place, scopeOf } from './place.ts';
import { type Table, tableIdOf, tableKey, tableShape } from './table.ts';

export const MAX_LIVE_GAMES = 25;

/** One player's live games in one bucket, each as `scope:gameId`. */
const seatsSchema = z.object({ games: z.array(z.string()) });

export interface Seat {
  readonly scope: string;
  readonly gameId: string;
}

export async function getSeats(transaction: Transaction, userId: string): Promise<Seat[]> {
  const { games = [] } = (await transaction.get(`seats:${userId}`, seatsSchema)) ?? {};
  return games.map((entry) => {
    const [scope = '', gameId = ''] = entry.split(':');
    return { scope, gameId };
  });
}

function putSeats(transaction: Transaction, userId: string, seats: readonly Seat[]): void {
  const games = seats.map(({ scope, gameId }) => `${scope}:${gameId}`);
  if (games.length > 0) transaction.put(`seats:${userId}`, { games });
  else transaction.delete(`seats:${userId}`);
}

export async function leaveSeat(
  transaction: Transaction,
  userId: string,
  gameId: string,
): Promise<void> {
  const others = (await getSeats(transaction, userId)).filter((seat) => seat.gameId !== gameId);
  putSeats(transaction, userId, others);
}

function seatedAt(table: Table | undefined): string[] {
  return table && table.endedAt === undefined ? userIds(table.game.players(table.state)) : [];
}

/** Those whom a game names without seating them: an invited guest, or everyone once it is over. */
function namedIn(table: Table | undefined): string[] {
  const named: string[] = [];
  table?.game.mapPeople(table.state, (person) => {
    named.push(...userIds([person]));
    return person;
  });
  return named.filter((id) => !seatedAt(table).includes(id));
}

/**
 * Keeps a game findable from each person in it: by a seat, or else in their index.
 * Returns the most games that anyone newly seated now has in this server.
 */
export async function updateSeats(
  transaction: Transaction,
  before: Table | undefined,
  after: Table | undefined,
): Promise<number> {
  const table = after ?? before;
  if (!table) return 0;
  const [key, scope] = [tableKey(table.id), scopeOf(table.place)];
  for (const id of namedIn(before)) transaction.rank(indexes.ofPerson(id), key, undefined);
  // Open invitations rank first, where `readLiveGames` looks for them.
  const score = after?.endedAt === undefined ? 1 : 0;
  for (const id of namedIn(after)) transaction.rank(indexes.ofPerson(id), key, score);

  const [was, is] = [seatedAt(before), seatedAt(after)];
  for (const id of was) if (!is.includes(id)) await leaveSeat(transaction, id, table.id);
  let most = 0;
  for (const id of is.filter((seated) => !was.includes(seated))) {
    const others = (await getSeats(transaction, id)).filter(({ gameId }) => gameId !== table.id);
    putSeats(transaction, id, [...others, { scope, gameId: table.id }]);
    most = Math.max(most, others.filter((seat) => seat.scope === scope).length + 1);
  }
  return most;
}

/** A person's games in this server, and the challenges that wait for their answer. */
export async function readLiveGames(
  store: Store,
  place: Place,
  userId: string,
  report: (error: unknown) => void,
): Promise<{ tables: Table[]; unreadable: number }> {
  const [bucket, scope] = [bucketAt(place), scopeOf(place)];
  const seats = await getSeats(new Transaction(store, bucket), userId);
  const seated = seats.filter((seat) => seat.scope === scope).map(({ gameId }) => tableKey(gameId));
  const named = await store.ranked(bucket, indexes.ofPerson(userId), 0, MAX_LIVE_GAMES);
  const keys = [...new Set([...seated, ...named.filter(tableIdOf)])];
  const texts = await store.read(bucket, keys);
  const tables = keys.map((key, index) => decodeOrReport(key, texts[index], tableShape, report));
  return {
    tables: tables
      .filter((table) => table !== undefined)
      .filter((table) => table.endedAt === undefined && scopeOf(table.place) === scope),
    unreadable: tables.slice(0, seated.length).filter((table) => !table).length,
  };
}
