import type { ThreatBoard } from './threat-board.ts';

// Short forced wins. Every `limit` counts the winner's own moves, the one that makes four included.

/** Whether the player to move can force a win. */
export function winsWithin(board: ThreatBoard, limit: number): boolean {
  if (limit < 1) return false;
  if (board.winningColumn()) return true;
  if (limit === 1) return false;
  return sensibleMoves(board).some((column) =>
    board.after(column, () => losesWithin(board, limit - 1)),
  );
}

/** Whether the player to move loses, whatever they play. */
export function losesWithin(board: ThreatBoard, limit: number): boolean {
  if (board.winningColumn()) return false;
  const replies = sensibleMoves(board);
  return (
    replies.length > 0 &&
    replies.every((column) => board.after(column, () => winsWithin(board, limit)))
  );
}

/** The fewest moves in which the player to move can force a win, or Infinity past the limit. */
export function movesToWin(board: ThreatBoard, limit: number): number {
  for (let count = 1; count <= limit; count++) {
    if (winsWithin(board, count)) return count;
  }
  return Infinity;
}

/** The move that puts off defeat longest. Of equals it takes a block, then the most central. */
export function longestDefence(board: ThreatBoard, limit: number): number {
  let best: { column: number; lasts: number } | undefined;
  for (const column of sensibleMoves(board)) {
    const lasts = board.after(column, () => movesToWin(board, limit));
    if (lasts === Infinity) return column;
    if (!best || lasts > best.lasts) best = { column, lasts };
  }
  if (!best) throw new Error('The board is full');
  return best.column;
}

/** Under threat, any move but a block loses at once. */
function sensibleMoves(board: ThreatBoard): number[] {
  const threats = board.threats();
  return threats.length > 0 ? threats : board.openColumns();
}
