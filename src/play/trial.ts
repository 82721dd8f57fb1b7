import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import type { Hearing } from './clocks.ts';
import type { Context } from './game.ts';
import type { GameStore } from './game-store.ts';
import type { Origin } from './request.ts';
import type { StoredGame } from './stored-game.ts';

/** One try at deciding a request. It may be repeated, so it has no effect but its writes. */
export interface Trial<Shown extends StoredGame> {
  readonly transaction: Transaction;
  readonly store: Store;
  readonly games: GameStore<Shown>;
  readonly hearing: Hearing;
  readonly origin: Origin<Shown> | undefined;
  readonly context: Context;
  /** An earlier try may have been committed, so finding it applied still calls for an answer. */
  readonly isRetry: boolean;
}
