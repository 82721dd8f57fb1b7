import { withCleanUp } from '../support/clean-up.ts';
import { progress } from '../support/progress.ts';
import { median } from '../support/statistics.ts';
import { figure, type Row, table } from '../support/table.ts';
import { type Crowd, gatherCrowd, SERVERS } from './crowd.ts';
import { ERRANDS, type Errand, type Round } from './errands.ts';

const FEW = 10_000;
const MANY = 100_000;
const ROUNDS = 5;
/** A cost that grew with the games would be ten times as high. This much is noise. */
const SAME_COST = 1.25;

/** Two bots side by side, each on its own Redis, one with ten times the games. */
export function scale(): Promise<string> {
  return withCleanUp(async (defer) => {
    progress(`Making ${figure(MANY)} games`);
    const many = await gatherCrowd(defer, MANY);
    progress(`Making ${figure(FEW)} games`);
    const few = await gatherCrowd(defer, FEW);
    progress('Comparing costs');
    const costs: Row[] = [];
    for (const errand of ERRANDS) costs.push(...(await costRows(errand, few, many)));
    const columns = [`${figure(FEW)} games`, `${figure(MANY)} games`, 'Ratio'];
    return [
      `Fours in ${figure(SERVERS)} servers, on Redis ${await many.bot.redis.version()}.`,
      table(columns, [...(await memoryRows(few, many)), ...costs]),
    ].join('\n\n');
  });
}

async function memoryRows(few: Crowd, many: Crowd): Promise<Row[]> {
  const usages = await Promise.all([few.bot.process.usage(), many.bot.process.usage()]);
  const megabytes = (bytes: number) => `${figure(bytes / 1e6)} MB`;
  return [
    {
      measure: 'Process RSS, peak',
      figures: usages.map(({ peakRss }) => megabytes(peakRss)),
      target: { text: 'under 200 MB', isMet: usages[1].peakRss < 200e6 },
    },
    { measure: 'Process RSS, at the end', figures: usages.map(({ rss }) => megabytes(rss)) },
    {
      measure: 'Redis memory a game',
      figures: [few, many].map(({ redisBytesEach }) => `${figure(redisBytesEach)} B`),
      target: { text: 'under 1,500 B', isMet: many.redisBytesEach < 1500 },
    },
  ];
}

async function costRows(errand: Errand, few: Crowd, many: Crowd): Promise<Row[]> {
  const rounds: [Round, Round][] = [];
  // In turns, so that whatever else the machine is doing falls on both.
  for (let round = 0; round < ROUNDS; round++) {
    rounds.push([await errand.run(few, round), await errand.run(many, round)]);
  }
  const row = (measure: string, key: keyof Round, decimals: number): Row => {
    const small = median(rounds.map(([round]) => round[key]));
    const large = median(rounds.map(([, round]) => round[key]));
    const ratio = large / small;
    return {
      measure,
      figures: [...[small, large].map((ms) => `${figure(ms, decimals)} ms`), figure(ratio, 2)],
      target: { text: `ratio ${SAME_COST} or less`, isMet: ratio <= SAME_COST },
    };
  };
  return [
    row(`${errand.timeName}: time`, 'medianMs', 1),
    row(`${errand.cpuName}: bot CPU`, 'botCpuMs', 2),
    row(`${errand.cpuName}: Redis CPU`, 'redisCpuMs', 2),
  ];
}
