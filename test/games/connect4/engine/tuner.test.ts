import { expect, test } from 'vitest';
import { fit, meanWaste } from '../../../../scripts/tune-fit.ts';
import { sampleChoices } from '../../../../scripts/tune-samples.ts';
import { loadSolver } from '../../../../src/games/connect4/worker/load.ts';
import { seeded } from '../../../support/seeded.ts';

test('the fit learns which feature marks the cheap move, and leaves an unused weight alone', () => {
  const choices = Array.from({ length: 200 }, () => [
    { features: [1, 0, 0], waste: 2 },
    { features: [0, 1, 0], waste: 0 },
  ]);
  const start = [20, 0, 7];
  const fitted = fit(choices, start);
  expect([meanWaste(choices, start), meanWaste(choices, fitted)]).toEqual([2, 0]);
  expect(fitted[2]).toBe(7);
});

test('each sampled choice has a move that truly reaches its target', () => {
  const random = seeded(1);
  const solver = loadSolver({ book: false });
  const choices = Array.from({ length: 6 }, () => sampleChoices(random)).flat();
  expect(choices.length).toBeGreaterThan(0);
  for (const { moves, target, trials } of choices) {
    const scores = trials
      .filter(({ succeeds }) => succeeds)
      .map(({ column }) => 0 - solver.score(moves + column));
    expect(scores.length, moves).toBeGreaterThan(0);
    expect(Math.min(...scores), moves).toBeGreaterThanOrEqual(target);
  }
});
