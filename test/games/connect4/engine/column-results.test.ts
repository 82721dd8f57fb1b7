import { expect, onTestFinished, test } from 'vitest';
import {
  type ColumnResults,
  columnResult,
} from '../../../../src/games/connect4/analysis/results.ts';
import { moreResults, SLICE_NODES } from '../../../../src/games/connect4/analysis/slice.ts';
import { COLUMN_NUMBERS, COLUMNS } from '../../../../src/games/connect4/rules.ts';
import { EngineClient, EngineUnavailable } from '../../../../src/games/connect4/worker/client.ts';
import { loadSolver } from '../../../../src/games/connect4/worker/load.ts';
import { silent } from '../../../support/bots.ts';

/** Just past the book, where exact scores take several slices. */
const HARD = '12671267';

test('short slices add up to the answer of one long search', () => {
  const [sliced, whole] = [loadSolver(), loadSolver()];
  const spent: number[] = [];
  let known: ColumnResults = [];
  while (known.length < COLUMNS) {
    const before = sliced.nodes;
    known = moreResults(sliced, HARD, known);
    spent.push(sliced.nodes - before);
  }
  expect(spent.length).toBeGreaterThan(2);
  expect(Math.max(...spent)).toBeLessThan(SLICE_NODES * 1.01);
  expect(known).toEqual(
    COLUMN_NUMBERS.map((column) => columnResult(HARD, column, (moves) => whole.score(moves))),
  );
});

test('a move and a quick analysis both overtake a slow one, which is then remembered', async () => {
  const engine = new EngineClient(silent);
  onTestFinished(() => engine.close());
  const order: string[] = [];
  await Promise.all([
    engine.columnResults(HARD).then(() => order.push('slow')),
    engine.columnResults('4453').then(() => order.push('quick')),
    engine.chooseMove('', 'easy').then(() => order.push('move')),
  ]);
  expect(order).toEqual(['move', 'quick', 'slow']);
  const again = engine.columnResults(HARD);
  expect(engine.queueLength).toBe(0);
  expect(await again).toHaveLength(COLUMNS);
});

test('closing the engine ends an analysis', async () => {
  const engine = new EngineClient(silent);
  const ended = expect(engine.columnResults(HARD)).rejects.toThrow(EngineUnavailable);
  await engine.close();
  await ended;
});
