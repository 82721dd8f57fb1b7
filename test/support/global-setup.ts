import { execSync } from 'node:child_process';
import { fetchRedis, findRedis, HOW_TO_INSTALL_REDIS } from './redis-program.ts';

export default function setup() {
  // End-to-end tests run the built command.
  execSync('npm run --silent build', { stdio: 'inherit' });
  if (findRedis() || fetchRedis()) return;
  if (process.env.FOURS_NO_SKIP) throw new Error(`No Redis: ${HOW_TO_INSTALL_REDIS}.`);
  console.warn(`Skipping the Redis tests: ${HOW_TO_INSTALL_REDIS}.`);
}
