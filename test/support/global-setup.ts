import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fetchRedis, findRedis, HOW_TO_INSTALL_REDIS } from './redis-program.ts';

/** What a build reads, and what it writes. */
const BUILD_FOLDERS = ['src', 'commands', 'locales', 'scripts', 'dist'];
const BUILD_FILES = ['package.json', 'package-lock.json', 'tsconfig.json'];
const LAST_BUILD = join('.cache', 'last-build');

function fingerprint() {
  const inFolders = BUILD_FOLDERS.filter((folder) => existsSync(folder)).flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
  );
  const hash = createHash('sha256');
  for (const path of [...BUILD_FILES, ...inFolders].sort()) {
    if (statSync(path).isFile()) hash.update(path).update(readFileSync(path));
  }
  return hash.digest('hex');
}

function buildUnlessFresh() {
  if (existsSync(LAST_BUILD) && readFileSync(LAST_BUILD, 'utf8') === fingerprint()) return;
  execSync('npm run --silent build', { stdio: 'inherit' });
  mkdirSync(dirname(LAST_BUILD), { recursive: true });
  writeFileSync(LAST_BUILD, fingerprint());
}

export default function setup() {
  // End-to-end tests run the built command.
  buildUnlessFresh();
  if (findRedis() || fetchRedis()) return;
  if (process.env.FOURS_NO_SKIP) throw new Error(`No Redis: ${HOW_TO_INSTALL_REDIS}.`);
  console.warn(`Skipping the Redis tests: ${HOW_TO_INSTALL_REDIS}.`);
}
