import { pairKind } from '../records/documents.ts';
import { keys } from '../records/keys.ts';
import type { Transaction } from '../store/transaction.ts';
import { scopeOf } from './place.ts';
import type { StoredGame } from './stored-game.ts';

/** For a caller that reads ahead. */
export function turnaboutKeysOf({ rules, state, place, kind }: StoredGame): string[] {
  const rivals = rules.turnabout?.rivals(state);
  return rivals ? [keys.pair(scopeOf(place), kind, rivals)] : [];
}

/** Settles who goes first by the two players' last game, where they have left that open. */
export async function takeTurns<Game extends StoredGame>(
  transaction: Transaction,
  game: Game,
): Promise<Game> {
  const keysToRead = turnaboutKeysOf(game);
  if (keysToRead.length === 0) return game;
  const [pair] = await transaction.getAll(pairKind, keysToRead);
  return { ...game, state: game.rules.turnabout?.settle(game.state, pair?.wentFirst) };
}
