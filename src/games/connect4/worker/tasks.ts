import type { ColumnResults } from '../analysis/results.ts';
import { moreResults, SLICE_NODES } from '../analysis/slice.ts';
import { chooseMove, findHint } from '../engine/choose-move.ts';
import type { Solver } from '../engine/solver.ts';
import type { Hint, Level } from '../levels.ts';
import { judgeMove } from '../puzzle/judge.ts';
import type { Verdict } from '../puzzle/verdict.ts';
import { analyse, columnValues } from '../review/analyse.ts';
import type { ColumnValues, Explanation, Mistake, Review } from '../review/analysis.ts';
import { explain } from '../review/explain.ts';
import { type Judging, judgeSlice } from '../review/mistakes.ts';
import { drawPosition } from '../review/pictures/position.ts';
import { drawReplay } from '../review/pictures/replay.ts';
import { type LostGame, type Story, tellStory } from '../review/story.ts';
import type { Cell } from '../rules.ts';

export type Task = { readonly moves: string } & (
  | { readonly name: 'move'; readonly level: Level }
  | { readonly name: 'hint' | 'columns' }
  | { readonly name: 'review'; readonly given: number }
  | { readonly name: 'mistakes'; readonly given: number; readonly from: Judging }
  | { readonly name: 'results'; readonly known: ColumnResults }
  | { readonly name: 'picture'; readonly marks: readonly Cell[]; readonly hasCross: boolean }
  | { readonly name: 'explain'; readonly mistake: Mistake }
  | ({ readonly name: 'story' } & LostGame)
  | { readonly name: 'judge'; readonly column: number; readonly winIn: number }
);

export interface Results {
  move: number;
  hint: Hint;
  review: Review;
  mistakes: Judging;
  columns: ColumnValues;
  results: ColumnResults;
  picture: Uint8Array;
  /** These two are undefined if one slice was not enough. The next gets further. */
  explain: Explanation | undefined;
  story: Story | undefined;
  judge: Verdict;
}

export function perform(solver: Solver, task: Task): Results[Task['name']] {
  const { moves } = task;
  switch (task.name) {
    case 'move':
      return chooseMove(solver, moves, task.level, Math.random);
    case 'hint':
      return findHint(solver, moves, Math.random);
    case 'review':
      return { ...analyse(solver, moves, task.given), gif: drawReplay(moves) };
    case 'mistakes':
      return judgeSlice(solver, moves, task.given, task.from);
    case 'columns':
      return columnValues(solver, moves);
    case 'results':
      return moreResults(solver, moves, task.known);
    case 'picture':
      return drawPosition(moves, task.marks, task.hasCross);
    case 'explain':
      return solver.within(SLICE_NODES, () => explain(solver, moves, task.mistake));
    case 'story':
      return solver.within(SLICE_NODES, () => tellStory(solver, task));
    case 'judge':
      return judgeMove(solver, moves, task.column, task.winIn);
  }
}
