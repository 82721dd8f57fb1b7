import { z } from 'zod';
import type { DocumentKind } from '../store/document.ts';
import type { Transaction } from '../store/transaction.ts';
import { gameKey, type StoredGame } from './stored-game.ts';

/** How many of a channel's open games a new one is compared with. */
const MOST_LISTED = 50;

/** The games of one kind that wait for anyone in one channel, oldest first. */
export const openGamesKind: DocumentKind<{ gameIds: string[] }> = {
  prefix: 'open',
  format: 1,
  schema: z.object({ gameIds: z.array(z.string()) }),
  isLeftOutOfBackups: true,
};

interface Games<Shown extends StoredGame> {
  get(transaction: Transaction, id: string): Promise<Shown | undefined>;
  save(transaction: Transaction, game: Shown, now: number, showAt: number): Promise<unknown>;
}

function keyOf({ place, kind }: StoredGame): string {
  return `open:${place.channelId}:${kind}`;
}

function isOpen(game: StoredGame | undefined): boolean {
  return game?.rules.matchmaking?.isOpen(game.state) === true;
}

/** For a caller that reads ahead. */
export function openGamesKeysOf(game: StoredGame): string[] {
  return isOpen(game) ? [keyOf(game)] : [];
}

async function othersBeside(transaction: Transaction, game: StoredGame): Promise<string[]> {
  const list = await transaction.unlessCorrupt(() => transaction.get(openGamesKind, keyOf(game)));
  return list?.gameIds.filter((id) => id !== game.id) ?? [];
}

export async function updateOpenGames(
  transaction: Transaction,
  before: StoredGame | undefined,
  after: StoredGame | undefined,
): Promise<void> {
  const game = after ?? before;
  if (!game || isOpen(before) === isOpen(after)) return;
  const others = await othersBeside(transaction, game);
  const gameIds = isOpen(after) ? [...others, game.id].slice(-MOST_LISTED) : others;
  transaction.put(openGamesKind, keyOf(game), gameIds.length > 0 ? { gameIds } : undefined);
}

/**
 * Pairs an open game with the one that has waited longest for its like, and closes that one.
 * Two that are opened at once both write the list, so the second commit finds the first.
 */
export async function pairUp<Shown extends StoredGame>(
  games: Games<Shown>,
  transaction: Transaction,
  game: Shown,
  now: number,
): Promise<Shown> {
  if (!isOpen(game)) return game;
  const ids = await othersBeside(transaction, game);
  await transaction.load(ids.map(gameKey));
  for (const id of ids) {
    // One that cannot be read is passed over, also if a later release wrote it.
    const other = await games.get(transaction, id).catch(() => undefined);
    const paired = other && game.rules.matchmaking?.pair(other.state, game.state, now);
    if (!paired) continue;
    await games.save(transaction, { ...other, state: paired.waiting }, now, now);
    return { ...game, state: paired.wanted };
  }
  return game;
}
