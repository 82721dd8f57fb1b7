import type { Transaction } from '../store/transaction.ts';
import type { StoredGame } from './stored-game.ts';

/**
 * Hears of a game's start, and of its changes once it has been shown, inside their commit.
 * A call may be repeated, so it has no effect beyond its transaction.
 */
export interface Listener {
  onStarted?(transaction: Transaction, game: StoredGame, now: number): Promise<void>;
  /** Any step of a game that was not over yet, the last one included. */
  onChanged?(transaction: Transaction, game: StoredGame, before: StoredGame): Promise<void>;
  /** A finished game no longer counts. */
  onAnnulled?(transaction: Transaction, game: StoredGame): Promise<void>;
  /** The keys that it will read when this game ends, so that all are fetched in one round trip. */
  readsAtEnd?(game: StoredGame): string[];
  /** What it returns is stored with the game, for its view. */
  onEnded?(
    transaction: Transaction,
    game: StoredGame,
    now: number,
  ): Promise<Pick<StoredGame, 'ratings'> | undefined>;
}
