import type { Table } from './table.ts';
import type { Uptime } from './uptime.ts';

/**
 * The game's state once its clock is judged as of `at`. A player runs out of time only if a click
 * at the deadline would have counted: otherwise they get a fresh clock. While that is not yet known, nothing changes.
 */
export async function checkClock(
  table: Table,
  uptime: Uptime,
  at: number,
  now: number,
): Promise<unknown> {
  const { game, state, place, board } = table;
  const deadline = game.deadline(state);
  if (deadline === undefined || at < deadline) return state;
  // While repaints keep failing, the player may never have seen that it is their turn.
  const verdict = board.repairs ? 'down' : await uptime.at(place, deadline);
  if (verdict === 'unknown') return state;
  return verdict === 'up' ? game.timeOut(state, now) : game.restartClock(state, now);
}
