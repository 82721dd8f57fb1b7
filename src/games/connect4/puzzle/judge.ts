import type { Solver } from '../engine/solver.ts';
import { bestPlay, negate } from '../review/best-play.ts';
import { positionAfter } from '../rules.ts';
import { longestDefence, losesWithin } from './forced-win.ts';
import { ThreatBoard } from './threat-board.ts';
import type { Verdict } from './verdict.ts';

/** `winIn` is how many moves the player has left, this one included. An illegal move throws. */
export function judgeMove(solver: Solver, moves: string, column: number, winIn: number): Verdict {
  const { outcome } = positionAfter(moves + column);
  if (outcome === 'tie') return { type: 'wrong', why: 'tooSlow', left: 0 };
  if (outcome) return { type: 'solved' };

  const board = new ThreatBoard(moves);
  const hadFour = board.winningColumn() !== undefined;
  board.play(column);
  if (losesWithin(board, winIn - 1)) {
    return { type: 'right', reply: longestDefence(board, winIn - 1) };
  }

  const four = board.winningColumn();
  if (four) return { type: 'wrong', reply: four, why: hadFour ? 'missedFour' : 'loses', left: -1 };
  const value = solver.value(moves + column);
  // Looking one move past the limit prefers a real defence to one that only runs out the count.
  const reply =
    value === -1
      ? longestDefence(board, winIn)
      : Number(bestPlay(solver, moves + column, value, 1));
  const why = hadFour ? 'missedFour' : board.threats().length === 1 ? 'blocked' : 'tooSlow';
  return { type: 'wrong', reply, why, left: negate(value) };
}
