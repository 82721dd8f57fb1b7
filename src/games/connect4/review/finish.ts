// How a won game's last two moves came about.

import { type Cell, positionAfter } from '../rules.ts';
import { isWinningCell, playableCells, threats, wins } from './reasons/threats.ts';

export interface Finish {
  /** In the first three the loser has no defence left. In the others there was one. */
  readonly type: 'zugzwang' | 'double' | 'stacked' | 'unblocked' | 'uncovered';
  /** The winning cells that decide it: two for `double` and `stacked`, and otherwise one. */
  readonly cells: readonly [Cell, ...Cell[]];
}

/** `game` ends with a four. */
export function finishOf(game: string): Finish {
  const { last, outcome } = positionAfter(game);
  if (!last || !outcome || outcome === 'tie') throw new Error(`Nobody has won ${game}`);
  const cornered = game.slice(0, -2);
  const position = positionAfter(cornered);
  const [threat, ...others] = threats(position);
  if (!threat) {
    const isSafe = ({ column }: Cell): boolean => !givesFour(cornered + column);
    return { type: playableCells(position).some(isSafe) ? 'uncovered' : 'zugzwang', cells: [last] };
  }
  if (others[0]) {
    const isLast = ({ column }: Cell): boolean => column === last.column;
    return { type: 'double', cells: [threat, others.find(isLast) ?? others[0]] };
  }
  const above = { column: threat.column, row: threat.row + 1 };
  if (isWinningCell(position, above, outcome)) return { type: 'stacked', cells: [threat, above] };
  return { type: 'unblocked', cells: [threat] };
}

/** Each way for a cornered loser to go down, the given one first. A threat is always blocked. */
export function lastStands(game: string): string[] {
  const cornered = game.slice(0, -2);
  const position = positionAfter(cornered);
  const blocks = threats(position);
  const others = (blocks.length > 0 ? blocks : playableCells(position)).flatMap(({ column }) =>
    wins(positionAfter(cornered + column)).map((four) => `${cornered}${column}${four.column}`),
  );
  return [...new Set([game, ...others])];
}

function givesFour(moves: string): boolean {
  const position = positionAfter(moves);
  return !position.outcome && wins(position).length > 0;
}
