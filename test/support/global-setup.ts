import { execSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fetchRedis, findRedis, HOW_TO_INSTALL_REDIS } from './redis-program.ts';

const SOURCE_FOLDERS = ['src', 'commands', 'scripts'];
const SOURCE_FILES = ['package.json', 'package-lock.json', 'tsconfig.json'];
/** A build empties dist and writes this last. */
const LAST_BUILT = join('dist', 'page', 'main.js');

function isBuildFresh() {
  if (!existsSync(LAST_BUILT)) return false;
  const builtAt = statSync(LAST_BUILT).mtimeMs;
  const startedAt = statSync('dist').birthtimeMs || builtAt;
  // A folder's own time shows that a file has left it.
  const inFolders = SOURCE_FOLDERS.flatMap((folder) =>
    ['.', ...readdirSync(folder, { recursive: true, encoding: 'utf8' })].map((name) =>
      join(folder, name),
    ),
  );
  return [...SOURCE_FILES, ...inFolders].every((path) => statSync(path).mtimeMs < startedAt);
}

export default function setup() {
  // End-to-end tests run the built command.
  if (!isBuildFresh()) execSync('npm run --silent build', { stdio: 'inherit' });
  if (findRedis() || fetchRedis()) return;
  if (process.env.FOURS_NO_SKIP) throw new Error(`No Redis: ${HOW_TO_INSTALL_REDIS}.`);
  console.warn(`Skipping the Redis tests: ${HOW_TO_INSTALL_REDIS}.`);
}
