import { z } from 'zod';
import type { DocumentKind } from '../store/document.ts';
import type { Transaction } from '../store/transaction.ts';
import { scopeOf } from './place.ts';
import type { StoredGame } from './stored-game.ts';

/** Names the game that holds a key from `Game.unique`. */
export const uniqueKeyKind: DocumentKind<{ gameId: string }> = {
  prefix: 'claim',
  format: 1,
  schema: z.object({ gameId: z.string() }),
  isLeftOutOfBackups: true,
};

function keyOf(game: StoredGame | undefined): string | undefined {
  const name = game?.rules.unique?.key(game.state, game.place.channelId);
  return game && name && `claim:${scopeOf(game.place)}:${game.kind}:${name}`;
}

/** For a caller that reads ahead. */
export function uniqueKeysOf(game: StoredGame): string[] {
  const key = keyOf(game);
  return key ? [key] : [];
}

/** The id of the game that holds this game's key. */
export async function holderOfKey(
  transaction: Transaction,
  game: StoredGame,
): Promise<string | undefined> {
  const key = keyOf(game);
  return (
    key && (await transaction.unlessCorrupt(() => transaction.get(uniqueKeyKind, key)))?.gameId
  );
}

export async function updateUniqueKey(
  transaction: Transaction,
  before: StoredGame | undefined,
  after: StoredGame | undefined,
): Promise<void> {
  const [held, wanted] = [keyOf(before), keyOf(after)];
  if (held === wanted) return;
  // A later game may have taken the key over.
  if (before && held && (await holderOfKey(transaction, before)) === before.id) {
    transaction.delete(uniqueKeyKind, held);
  }
  if (after && wanted) transaction.put(uniqueKeyKind, wanted, { gameId: after.id });
}
