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
  const ruling = clocks.onWake(game, display.sightOf(game), hearing, now);
  switch (ruling.type) {
    // The wake stays due, so the next sweep asks again.
    case 'wait':
      return ignored;
    case 'restart':
      return { type: 'changed', game: ruling.game };
    case 'refund':
      games.put(transaction, ruling.game);
      return { type: 'unchanged', game: ruling.game };
    case 'check':
      return { type: 'unchanged', game: display.askToCheck(game, ruling.deadline) };
    case 'timeout': {
      const { state, effects } = ruling.change;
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
