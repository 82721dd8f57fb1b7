// Finding a mistake is quick. Explaining one can take long, so it waits until somebody asks why.

import type { Solver } from '../engine/solver.ts';
import { positionAfter } from '../rules.ts';
import { type Explanation, isCostly, type Line, type Mistake, type Reason } from './analysis.ts';
import { bestPlay, negate } from './best-play.ts';
import { fewerFours } from './reasons/fewer-fours.ts';
import { farFour, lastingThreat, type Win } from './reasons/lasting-threat.ts';
import { threats, wins } from './reasons/threats.ts';
import { allowedThree, missedThree, wastedThreat } from './reasons/threes.ts';

/** How much best play follows a reason that needs no more than its first move. */
const LINE_PLIES = 8;

/** The first reason that can be proved. The last of `moves` is the mistake. */
export function explain(solver: Solver, moves: string, mistake: Mistake): Explanation {
  const { tactic, before, after, better } = mistake;
  if (tactic) return { reason: tactic, line: attackLine(moves, tactic) };
  const earlier = moves.slice(0, -1);
  const move = { earlier, column: Number(moves.at(-1)), before, after };
  const allowed: Win = { moves, isOwn: false };
  if (!isCostly(mistake)) return lastingThreat(solver, allowed) ?? farFour(solver, allowed);

  const withLine = (reason: Reason | undefined, isOwn: boolean): Explanation | undefined => {
    if (!reason) return undefined;
    const [from, value] = isOwn ? [earlier, negate(before)] : [moves, after];
    const rest = bestPlay(solver, from + reason.column, value, LINE_PLIES - 1);
    return { reason, line: { from, columns: reason.column + rest } };
  };
  const own: Win = { moves: earlier, isOwn: true };
  return (
    withLine(wastedThreat(move), false) ??
    (after === -1 ? lastingThreat(solver, allowed) : undefined) ??
    (before === 1 ? lastingThreat(solver, own) : undefined) ??
    withLine(allowedThree(solver, move, better), false) ??
    withLine(missedThree(move, better), true) ??
    withLine(fewerFours(solver, move), true) ??
    farFour(solver, after === -1 ? allowed : own)
  );
}

/** Each threat of an attack with its block, and then the four. */
function attackLine(moves: string, { type, cells }: Reason): Line | undefined {
  // An attack's last two cells are its fours, and a reason with one cell is no attack.
  const drops = cells.slice(0, -2);
  if (drops.length === 0) return undefined;
  const from = type === 'missedDouble' || type === 'missedSequence' ? moves.slice(0, -1) : moves;
  let game = from;
  for (const { column } of drops)
    game += `${column}${threats(positionAfter(game + column))[0]?.column}`;
  return { from, columns: `${game.slice(from.length)}${wins(positionAfter(game))[0]?.column}` };
}
