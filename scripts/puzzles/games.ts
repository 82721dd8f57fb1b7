import { losesWithin, winsWithin } from '../../src/games/connect4/puzzle/forced-win.ts';
import { ThreatBoard } from '../../src/games/connect4/puzzle/threat-board.ts';

const FURTHEST_SIGHT = 3;

/**
 * A game between two players who each see one to three of their own moves ahead, up to the move
 * that would make four. They are not the bot's levels, so tuning those changes no puzzle.
 */
export function playGame(random: () => number): string {
  const sights = [0, 1].map(() => 1 + Math.floor(random() * FURTHEST_SIGHT));
  const board = new ThreatBoard('');
  let moves = '';
  while (!board.winningColumn() && board.openColumns().length > 0) {
    const column = favourCentre(bestMoves(board, sights[moves.length % 2] ?? 1), random);
    board.play(column);
    moves += column;
  }
  return moves;
}

/** The quickest wins in sight, or else the moves that stay safe for longest. */
function bestMoves(board: ThreatBoard, sight: number): number[] {
  let safe = board.openColumns();
  for (let limit = 1; limit <= sight; limit++) {
    const wins = safe.filter((column) => board.after(column, () => losesWithin(board, limit - 1)));
    if (wins.length > 0) return wins;
    const safer = safe.filter((column) => !board.after(column, () => winsWithin(board, limit)));
    if (safer.length === 0) break;
    safe = safer;
  }
  return safe;
}

/** From the edge inwards, the odds are 1, 4, 9 and 16. */
function favourCentre(columns: readonly number[], random: () => number): number {
  const tickets = columns.flatMap((column) =>
    Array<number>((4 - Math.abs(column - 4)) ** 2).fill(column),
  );
  const column = tickets[Math.floor(random() * tickets.length)];
  if (!column) throw new Error('The board is full');
  return column;
}
