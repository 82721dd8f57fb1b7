import type { Transaction } from '../store/transaction.ts';
import * as clocks from './clocks.ts';
import { type GameStore, THINK_AGAIN_MS } from './game-store.ts';
import { type Decision, ignored } from './request.ts';
import { expiryOf, gameKey, type StoredGame } from './stored-game.ts';

/** Does the first thing that is due for a game. */
export async function onWake<Shown extends StoredGame>(
  transaction: Transaction,
  game: Shown,
  games: GameStore<Shown>,
  hearing: clocks.Hearing,
  now: number,
): Promise<Decision<Shown>> {
  const { display } = games;
  if (now >= expiryOf(game)) {
    await games.remove(transaction, game);
    return ignored;
  }
  const verdict = clocks.onWake(game, display.sightOf(game), hearing, now);
  switch (verdict.type) {
    // The wake stays due, so the next sweep asks again.
    case 'wait':
      return ignored;
    case 'restart':
      return { type: 'changed', game: verdict.game };
    case 'refund':
      games.put(transaction, verdict.game);
      return { type: 'unchanged', game: verdict.game };
    case 'check':
      return { type: 'unchanged', game: display.askToCheck(game, verdict.deadline) };
    case 'timeout': {
      const { state, effects } = verdict.change;
      return { type: 'changed', game: { ...game, state }, effects };
    }
    case 'runs':
  }

  const work = display.onWake(transaction, game, now);
  if (work?.mustShow) return { type: 'unchanged', game: work.game };
  if (work) games.put(transaction, work.game);
  else if (now >= (game.thinkAgainAt ?? Infinity))
    games.put(transaction, { ...game, thinkAgainAt: now + THINK_AGAIN_MS });
  else transaction.wake(gameKey(game.id), games.wakeOf(game));
  return ignored;
}
