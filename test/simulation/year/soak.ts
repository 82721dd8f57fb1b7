import { parseArgs } from 'node:util';
import { simulateYear } from './year.ts';

const { values } = parseArgs({
  options: { seed: { type: 'string', default: '1' }, years: { type: 'string', default: '20' } },
});
const [first, years] = [Number(values.seed), Number(values.years)];
if (!Number.isInteger(first) || !(years > 0)) throw new Error('--seed and --years take numbers');

const totals: Record<string, number> = {};
for (let seed = first; seed < first + years; seed++) {
  for (const [name, n] of Object.entries(await simulateYear(seed)))
    totals[name] = (totals[name] ?? 0) + n;
  console.log(`Held through seed ${seed}:`, JSON.stringify(totals));
}
