import { z } from 'zod';
import { indexes } from '../records/keys.ts';
import type { DocumentKind } from '../store/document.ts';
import type { Transaction } from '../store/transaction.ts';
import { userIds } from '../ui/person.ts';
import { type Text, text } from '../ui/text.ts';
import { scopeOf } from './place.ts';
import { everyoneIn, gameKey, type StoredGame } from './stored-game.ts';

export const MAX_LIVE_GAMES = 25;

/** One player's live games in one bucket, each as `scope:gameId`. */
export const liveGamesKind: DocumentKind<{ games: string[] }> = {
  prefix: 'seats',
  format: 1,
  schema: z.object({ games: z.array(z.string()) }),
  isLeftOutOfBackups: true,
};

function liveGamesKey(userId: string): string {
  return `seats:${userId}`;
}

async function getLiveGames(transaction: Transaction, userId: string): Promise<string[]> {
  return (await transaction.get(liveGamesKind, liveGamesKey(userId)))?.games ?? [];
}

export function putLiveGames(transaction: Transaction, userId: string, games: string[]): void {
  transaction.put(liveGamesKind, liveGamesKey(userId), games.length > 0 ? { games } : undefined);
}

/** The keys of the games that a person is playing, in one scope or in the whole bucket. */
export async function gamesPlayedBy(
  transaction: Transaction,
  userId: string,
  scope?: string,
): Promise<string[]> {
  return (await getLiveGames(transaction, userId)).flatMap((entry) => {
    const [where, gameId = ''] = entry.split(':');
    return scope === undefined || scope === where ? gameKey(gameId) : [];
  });
}

export async function dropLiveGame(
  transaction: Transaction,
  userId: string,
  gameId: string,
): Promise<void> {
  const entries = await transaction.unlessCorrupt(() => getLiveGames(transaction, userId));
  const others = entries?.filter((entry) => !entry.endsWith(`:${gameId}`));
  if (others) putLiveGames(transaction, userId, others);
}

export function liveGamesKeysOf({ rules, state }: StoredGame): string[] {
  return userIds(rules.people.players(state)).map(liveGamesKey);
}

function playingIn(game: StoredGame | undefined): string[] {
  return game && game.endedAt === undefined ? userIds(game.rules.people.players(game.state)) : [];
}

/** Those whom a game names who are not playing it: an invited guest, or everyone once it is over. */
function namedIn(game: StoredGame | undefined): string[] {
  const playing = playingIn(game);
  return (game ? userIds(everyoneIn(game)) : []).filter((id) => !playing.includes(id));
}

/** Keeps a game findable from each person in it, among their live games or in their index. */
export async function updateLiveGames(
  transaction: Transaction,
  before: StoredGame | undefined,
  after: StoredGame | undefined,
): Promise<void> {
  const game = after ?? before;
  if (!game) return;
  const [key, entry] = [gameKey(game.id), `${scopeOf(game.place)}:${game.id}`];
  for (const id of namedIn(before)) transaction.rank(indexes.ofPerson(id), key, undefined);
  // Open invitations rank first, where `/games` looks for them.
  const score = after?.endedAt === undefined ? 1 : 0;
  for (const id of namedIn(after)) transaction.rank(indexes.ofPerson(id), key, score);

  const [was, is] = [playingIn(before), playingIn(after)];
  const leaving = was.filter((id) => !is.includes(id));
  const joining = is.filter((id) => !was.includes(id));
  await transaction.load([...leaving, ...joining].map(liveGamesKey));
  for (const id of leaving) await dropLiveGame(transaction, id, game.id);
  for (const id of joining) {
    putLiveGames(transaction, id, [...new Set([...(await getLiveGames(transaction, id)), entry])]);
  }
}

/** The refusal for a change that would give someone one live game too many. */
export async function refusalOverLimit(
  transaction: Transaction,
  before: StoredGame | undefined,
  after: StoredGame,
): Promise<Text | undefined> {
  const playing = playingIn(before);
  const joining = playingIn(after).filter((id) => !playing.includes(id));
  await transaction.load(joining.map(liveGamesKey));
  for (const id of joining) {
    if ((await gamesPlayedBy(transaction, id, scopeOf(after.place))).length >= MAX_LIVE_GAMES)
      return text('game.tooMany', { player: `<@${id}>`, limit: MAX_LIVE_GAMES });
  }
  return undefined;
}
