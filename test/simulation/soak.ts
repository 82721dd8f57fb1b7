import { parseArgs } from 'node:util';
import { ACTIONS_A_SEED, simulate } from './simulate.ts';

const { values } = parseArgs({
  options: {
    seed: { type: 'string', default: '1' },
    actions: { type: 'string', default: '1000000' },
  },
});
const [first, actions] = [Number(values.seed), Number(values.actions)];
if (!Number.isInteger(first) || !(actions > 0))
  throw new Error('--seed and --actions take numbers');

const seeds = Math.ceil(actions / ACTIONS_A_SEED);
const totals: Record<string, number> = {};
for (let done = 1; done <= seeds; done++) {
  const seed = first + done - 1;
  for (const [name, amount] of Object.entries(await simulate(seed))) {
    totals[name] = (totals[name] ?? 0) + amount;
  }
  if (done % 25 === 0 || done === seeds) {
    console.log(
      `Held through seed ${seed}, ${done * ACTIONS_A_SEED} actions:`,
      JSON.stringify(totals),
    );
  }
}
