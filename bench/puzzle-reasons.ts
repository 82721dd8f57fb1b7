import type { Solver } from '../src/games/connect4/engine/solver.ts';
import { puzzleById } from '../src/games/connect4/puzzle/bank.ts';
import { judgeMove } from '../src/games/connect4/puzzle/judge.ts';
import type { Verdict } from '../src/games/connect4/puzzle/verdict.ts';
import { playableCells, threats, wins } from '../src/games/connect4/review/reasons/threats.ts';
import { positionAfter } from '../src/games/connect4/rules.ts';
import { loadSolver } from '../src/games/connect4/worker/load.ts';
import { progress } from './support/progress.ts';
import { median, percentile } from './support/statistics.ts';
import { figure, table } from './support/table.ts';

type Wrong = Extract<Verdict, { type: 'wrong' }>;

/** Holds what is said of a wrong move against the board that is shown with it. */
function isTrue(
  solver: Solver,
  earlier: string,
  column: number,
  { why, reply, left }: Wrong,
): boolean {
  const shown = `${earlier}${column}${reply ?? ''}`;
  const { outcome } = positionAfter(shown);
  const value = outcome ? (outcome === 'tie' ? 0 : -1) : solver.value(shown);
  const holds = {
    missedFour: wins(positionAfter(earlier)).length > 0,
    loses: positionAfter(shown).winning.length > 0,
    blocked: threats(positionAfter(earlier + column)).some((cell) => cell.column === reply),
    tooSlow: true,
  };
  return holds[why] && value === left;
}

/** Tries every column at each step of one solution to every puzzle. */
export function puzzleReasons(): string {
  progress('Judging the moves of every puzzle');
  const [solver, checker] = [loadSolver(), loadSolver()];
  const times: number[] = [];
  const truths: boolean[] = [];

  function tryColumns(moves: string, winIn: number): void {
    let next: string | undefined;
    for (const { column } of playableCells(positionAfter(moves))) {
      const start = process.cpuUsage();
      const verdict = judgeMove(solver, moves, column, winIn);
      const { user, system } = process.cpuUsage(start);
      times.push((user + system) / 1000);
      if (verdict.type === 'wrong') truths.push(isTrue(checker, moves, column, verdict));
      if (verdict.type === 'right') next ??= `${moves}${column}${verdict.reply}`;
    }
    if (next) tryColumns(next, winIn - 1);
  }

  for (let puzzle = puzzleById(1); puzzle; puzzle = puzzleById(puzzle.id + 1))
    tryColumns(puzzle.moves, puzzle.winIn);
  const untrue = truths.filter((truth) => !truth).length;
  return table(
    ['Puzzles'],
    [
      { measure: 'Moves judged', figures: [figure(times.length)] },
      { measure: 'Wrong moves', figures: [figure(truths.length)] },
      {
        measure: 'False reasons',
        figures: [figure(untrue)],
        target: { text: 'none', isMet: untrue === 0 },
      },
      { measure: 'CPU time, median', figures: [`${figure(median(times), 2)} ms`] },
      { measure: 'CPU time, p99', figures: [`${figure(percentile(times, 99), 1)} ms`] },
      { measure: 'CPU time, slowest', figures: [`${figure(percentile(times, 100))} ms`] },
    ],
  );
}
