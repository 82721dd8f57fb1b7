// How chat and the page both write scores.

/** What a row's player has scored against a column's: points, a game in hand, or nothing yet. */
export type Cell = number | 'live' | 'none' | 'self';

export const MARKS = { live: '+', none: '·', self: '\\' } as const;

/** A letter is one character wide, where a name or a number may be any width. */
export function letterAt(row: number): string {
  return String.fromCharCode('A'.charCodeAt(0) + row);
}

/** Points as games won, with a draw as a half: `1½–½`. */
export function scoreInWords(...points: number[]): string {
  const games = (n: number): string => `${n === 1 ? '' : n >> 1}${n % 2 === 1 ? '½' : ''}`;
  return points.map(games).join('–');
}
