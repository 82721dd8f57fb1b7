import type { Transaction } from '../store/transaction.ts';
import type { Display } from './display.ts';
import type { Effect } from './game.ts';
import { childId } from './reports.ts';
import { gameKey, newGame, type StoredGame } from './stored-game.ts';

interface Games<Shown extends StoredGame> {
  readonly display: Display<Shown>;
  save(transaction: Transaction, game: Shown, now: number, showAt: number): Promise<unknown>;
  put(transaction: Transaction, game: Shown): void;
}

/**
 * Starts the game that follows another, in the commit of the step that called for it, so it is
 * made exactly once. Returns the earlier game, which leads on to it if it is over.
 */
export async function follow<Shown extends StoredGame>(
  games: Games<Shown>,
  transaction: Transaction,
  earlier: Shown,
  { state, showAt }: Extract<Effect, { type: 'follow' }>,
): Promise<Shown> {
  const { rules, place, language } = earlier;
  const id = await freeIdAfter(transaction, earlier.id);
  const game = games.display.adopt(newGame({ id, rules, state, place, language }), earlier);
  await games.save(transaction, game, showAt, showAt);
  if (earlier.endedAt === undefined) return earlier;
  const linked = { ...earlier, rematchId: id };
  games.put(transaction, linked);
  return linked;
}

async function freeIdAfter(transaction: Transaction, earlierId: string): Promise<string> {
  const id = childId(earlierId, 1);
  await transaction.load([gameKey(id)]);
  return transaction.expect.get(gameKey(id)) === undefined ? id : freeIdAfter(transaction, id);
}
