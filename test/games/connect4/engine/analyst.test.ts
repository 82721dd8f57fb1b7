import { expect, test } from 'vitest';
import { Analyst } from '../../../../src/games/connect4/engine/analyst.ts';
import { createTable } from '../../../../src/games/connect4/engine/solver.ts';
import { positionAfter } from '../../../../src/games/connect4/rules.ts';
import { loadSolver } from '../../../../src/games/connect4/worker/load.ts';

const newSolver = () => loadSolver({ table: createTable(16) });
const SLOW = { moves: '65552532', line: '65552532' };

test.for([
  '441762455537467554571241637733332612611622',
  '317574154315361455223114633527744277666622',
  '76655454414',
])('in slices, it finds the scores that the solver does, all through %s', (game) => {
  const [analyst, solver] = [new Analyst(newSolver()), newSolver()];
  for (let ply = game.length; ply >= 10; ply--) {
    const focus = { moves: game.slice(0, ply), line: game.slice(0, ply) };
    while (!analyst.work(focus, 1000));
    const findings = analyst.findings(focus);
    expect(findings.size).toBeGreaterThan(ply);
    for (const [moves, finding] of findings) {
      if (positionAfter(moves).outcome) continue;
      expect(finding).toEqual({ value: solver.value(moves), score: solver.score(moves) });
    }
  }
});

test.for([
  ['1212121', { value: -1, score: -18 }],
  ['317574154315361455223114633527744277666622', { value: -1, score: -1 }],
  ['441762455537467554571241637733332612611622', { value: 0, score: 0 }],
] as const)('a finished game has the score of its ending: %s', ([moves, finding]) => {
  expect(new Analyst(newSolver()).findings({ moves, line: moves }).get(moves)).toEqual(finding);
});

test('a new position does not wait for a slow one', () => {
  const solver = newSolver();
  const analyst = new Analyst(solver);
  expect(analyst.work(SLOW, 10_000)).toBe(false);
  expect(solver.nodes).toBeLessThan(11_000);
  const { nodes } = solver;
  expect(analyst.work({ moves: '4453', line: '4453' }, 10_000)).toBe(true);
  expect(solver.nodes).toBe(nodes);
});
