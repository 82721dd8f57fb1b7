import { analysis } from './analysis.ts';
import { backups } from './backups.ts';
import { scale } from './bot/scale.ts';
import { speed } from './bot/speed.ts';
import { computer } from './computer.ts';
import { insights } from './insights.ts';
import { leaderboard } from './leaderboard.ts';
import { midnight } from './midnight.ts';
import { page } from './page/page.ts';
import { recovery } from './recovery.ts';
import { rest } from './rest.ts';
import { reviews } from './reviews.ts';
import { strain } from './strain.ts';
import { withCleanUp } from './support/clean-up.ts';
import { describeMachine } from './support/machine.ts';
import { progress } from './support/progress.ts';
import { tournament } from './tournament.ts';

/** Each resolves with its part of the report. */
const SECTIONS: Record<string, () => Promise<string>> = {
  speed,
  rest,
  scale,
  recovery: () => withCleanUp(recovery),
  strain,
  computer,
  tournament,
  midnight,
  page,
  reviews,
  insights: () => withCleanUp(insights),
  analysis,
  leaderboard: () => withCleanUp(leaderboard),
  backups: () => withCleanUp(backups),
};

const asked = process.argv.slice(2);
const names = Object.keys(SECTIONS);
const unknown = asked.find((name) => !names.includes(name));
if (unknown !== undefined) {
  console.error(`There is no section "${unknown}". Choose from: ${names.join(', ')}.`);
  process.exit(2);
}

console.log(describeMachine());
for (const [name, run] of Object.entries(SECTIONS)) {
  if (asked.length === 0 || asked.includes(name)) console.log(`\n${await run()}`);
}
progress('Done');
