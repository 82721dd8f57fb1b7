// Tunes the search's move ordering on random positions, and rewrites the kernel's weights.ts.

import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { packagePath } from '../src/base/package-path.ts';
import { bitboards, createTable } from '../src/games/connect4/engine/solver.ts';
import { loadKernel } from '../src/games/connect4/worker/load.ts';
import { seeded } from '../test/support/seeded.ts';
import { fit, meanWaste, type Option } from './tune-fit.ts';
import { type Choice, sampleChoices } from './tune-samples.ts';

const WEIGHTS_PATH = packagePath('src/games/connect4/engine/kernel/weights.ts');
const COLUMNS = 8;
const FIRST_RACE_COLUMN = 4;
const ROW = /^ +((?:-?\d+, +){8})\/\//gm;
/** With this weight alone, a move's rating is eight times the feature's amount. */
const PROBE = 64;

const { values: options } = parseArgs({
  options: {
    positions: { type: 'string', default: '2500' },
    seed: { type: 'string', default: '1' },
    all: { type: 'boolean', default: false },
  },
});
if (!/^[1-9]\d*$/.test(options.positions) || !/^\d+$/.test(options.seed)) {
  console.error('--positions and --seed must be whole numbers, and --positions at least 1.');
  process.exit(1);
}

const source = readFileSync(WEIGHTS_PATH, 'utf8');
const rows = [...source.matchAll(ROW)].map(([, row = '']) => row.split(',', COLUMNS).map(Number));
const table = createTable(1);
const kernel = loadKernel(table);
const weights = new Int32Array(table.buffer, kernel.weightsFor(0, 0), rows.length * COLUMNS);

function columnOf({ moves, target }: Choice): number {
  return (kernel.weightsFor(moves.length, target) - weights.byteOffset) / weights.BYTES_PER_ELEMENT;
}

/** Reads each feature from the kernel itself, so that the two can never disagree. */
function optionsOf({ moves, target, trials }: Choice): Option[] {
  const { mine, filled } = bitboards(moves);
  const best = Math.min(...trials.filter(({ succeeds }) => succeeds).map(({ nodes }) => nodes));
  return trials.map(({ column, succeeds, nodes }) => ({
    features: rows.map((_, feature) => {
      weights.fill(0).fill(PROBE, feature * COLUMNS, (feature + 1) * COLUMNS);
      return kernel.rateColumn(mine, filled, column, target) / 8;
    }),
    waste: Math.log((succeeds ? nodes : nodes + best) / best),
  }));
}

const random = seeded(Number(options.seed));
console.log(`Sampling the searches of ${options.positions} positions`);
const sampled = Array.from({ length: Number(options.positions) }, () => sampleChoices(random));

for (let column = options.all ? 0 : FIRST_RACE_COLUMN; column < COLUMNS; column++) {
  const choices = sampled
    .flat()
    .filter((choice) => columnOf(choice) === column)
    .map(optionsOf);
  if (choices.length === 0) continue;
  const before = rows.map((row) => row[column] ?? 0);
  const after = fit(choices, before);
  for (const [feature, row] of rows.entries()) row[column] = after[feature] ?? 0;
  const change = [before, after].map((tried) => meanWaste(choices, tried).toFixed(3)).join(' to ');
  console.log(`Column ${column + 1}: waste went from ${change} over ${choices.length} choices`);
}

const lines = rows.map((row) => row.map((weight) => `${weight},`.padStart(5)).join(' '));
writeFileSync(
  WEIGHTS_PATH,
  source.replace(ROW, () => `  ${lines.shift()} //`),
);
