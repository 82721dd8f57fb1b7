// What the engine's findings say about a column, a move and a position.

import { resultOfScore } from '../../../games/connect4/analysis/results.ts';
import type { Finding } from '../../../games/connect4/engine/analyst.ts';
import type { Value } from '../../../games/connect4/levels.ts';
import { COLUMN_NUMBERS, isFull, positionAfter } from '../../../games/connect4/rules.ts';

export type Findings = ReadonlyMap<string, Finding>;

/** A result whose distance may be still to come. */
export interface Verdict {
  readonly value: Value;
  readonly inMoves?: number;
}

export type Mistake = 'winToDraw' | 'winToLoss' | 'drawToLoss';

/** For the side to move. */
export function verdictOn(findings: Findings, moves: string): Verdict | undefined {
  const finding = findings.get(moves);
  return finding?.score === undefined ? finding : resultOfScore(moves, finding.score);
}

export function verdictOnColumn(
  findings: Findings,
  moves: string,
  column: number,
): Verdict | undefined {
  const after = findings.get(moves + column);
  if (after?.score !== undefined) return resultOfScore(moves, -after.score);
  return after && { value: -after.value as Value };
}

/** The quickest wins, or else the draws, or else the slowest losses. None until all are known. */
export function bestColumns(findings: Findings, moves: string): number[] {
  const position = positionAfter(moves);
  const open = COLUMN_NUMBERS.filter((column) => !position.outcome && !isFull(position, column));
  const replies = open.map((column) => findings.get(moves + column)?.score ?? Number.NaN);
  return open.filter((_, at) => replies[at] === Math.min(...replies));
}

/** Whether the last of these moves made its player's best result worse. */
export function mistakeOf(findings: Findings, moves: string): Mistake | undefined {
  const before = findings.get(moves.slice(0, -1))?.value;
  const theirs = moves ? findings.get(moves)?.value : undefined;
  if (before === 1 && theirs === 0) return 'winToDraw';
  if (before === 1 && theirs === 1) return 'winToLoss';
  return before === 0 && theirs === 1 ? 'drawToLoss' : undefined;
}
