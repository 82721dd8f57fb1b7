import type { Transaction } from '../store/transaction.ts';
import { changed, next, type Step, stale } from './game.ts';
import { type GameStore, THINK_AGAIN_MS } from './game-store.ts';
import { mayRestore } from './messages/game-messages.ts';
import { makeReminder } from './reminders/reminder.ts';
import {
  deadlineOf,
  expiryOf,
  gameKey,
  reminderOwed,
  type StoredGame,
  wakeOf,
  withFreshClock,
} from './stored-game.ts';
import type { Uptime } from './uptime.ts';

interface Parts {
  readonly games: GameStore;
  readonly uptime: Uptime;
}

/** Does the first thing that is due for a game. */
export async function onWake(
  transaction: Transaction,
  game: StoredGame,
  parts: Parts,
  now: number,
): Promise<Step<StoredGame>> {
  const { games, uptime } = parts;
  const isDue = (at: number | undefined): at is number => at !== undefined && now >= at;
  const { repaintAt, recheckAt } = game.board;
  const [deadline, reminder] = [deadlineOf(game), reminderOwed(game)];
  if (isDue(expiryOf(game))) {
    await games.remove(transaction, game);
    return stale;
  }
  // The last paint was never confirmed, so the board may not have shown this turn.
  if (isDue(repaintAt)) return next(withFreshClock(game, now));
  if (repaintAt === undefined && isDue(deadline))
    return onDeadline(transaction, game, deadline, parts, now);
  if (repaintAt === undefined && isDue(recheckAt)) return next(game);

  // Woken early after an outage, so that the board counts down to the right moment.
  if (repaintAt === undefined && uptime.hears(game.place)) {
    const refunded = games.refundOutage(transaction, game, uptime.since(game.place));
    if (refunded !== game) return next(refunded);
  }

  if (isDue(game.errandAt)) {
    games.put(transaction, { ...game, errandAt: now + THINK_AGAIN_MS });
  } else if (reminder && isDue(reminder.at)) {
    makeReminder(transaction, game, reminder.turn, now);
    games.put(transaction, { ...game, remindedTurn: reminder.turn });
  } else {
    transaction.wake(gameKey(game.id), wakeOf(game));
  }
  return stale;
}

/** Time runs out only for someone whose click would have counted, on a board that they could see. */
function onDeadline(
  transaction: Transaction,
  game: StoredGame,
  deadline: number,
  { games, uptime }: Parts,
  now: number,
): Step<StoredGame> {
  const { rules, state, place, board } = game;
  const abandoned = rules.clock.abandon?.(state);
  if (board.checkedFor !== deadline) {
    const verdict = uptime.at(place, deadline);
    // The wake stays due, so the next sweep asks again.
    if (verdict === 'unknown') return stale;
    if (verdict === 'down') return next(withFreshClock(game, now));
    const refunded = games.refundOutage(transaction, game, uptime.since(place));
    if (refunded !== game) return next(refunded);
    // Only painting the board again shows whether it is still there.
    if (abandoned) return next({ ...game, board: { ...board, checkedFor: deadline } });
  }
  if (abandoned && board.isBehind && mayRestore(board)) return next({ ...game, state: abandoned });
  const change = rules.clock.timeOut(state, now, board.isBehind ?? board.isUnreachable);
  return changed({ ...change, state: { ...game, state: change.state } });
}
