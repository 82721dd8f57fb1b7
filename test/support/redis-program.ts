import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../src/base/package-path.ts';

export const HOW_TO_INSTALL_REDIS =
  'install it with `apt install redis-server` or `brew install redis`';

const CONDA = packagePath('.cache', 'redis-conda');
const DEBIAN = packagePath('.cache', 'redis-debian');
const DEBIAN_PACKAGES = ['redis-server', 'redis-tools', 'libjemalloc2', 'liblzf1', 'libatomic1'];

function succeeds(command: string, args: string[], options = {}) {
  return spawnSync(command, args, { stdio: 'ignore', timeout: 180_000, ...options }).status === 0;
}

/** The one on PATH, else one that `fetchRedis` left. */
export function findRedis() {
  const libraries = ['usr/lib', 'lib']
    .map((folder) => join(DEBIAN, folder))
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
  return [
    { path: 'redis-server', env: process.env },
    { path: join(CONDA, 'bin', 'redis-server'), env: process.env },
    {
      path: join(DEBIAN, 'usr', 'bin', 'redis-server'),
      env: { ...process.env, LD_LIBRARY_PATH: libraries.join(':') },
    },
  ].find(({ path, env }) => succeeds(path, ['--version'], { env }));
}

/** Needs no root. */
export function fetchRedis() {
  console.log('Fetching Redis for the tests…');
  succeeds('micromamba', ['create', '-y', '-p', CONDA, '-c', 'conda-forge', 'redis-server']);
  if (findRedis()) return true;

  rmSync(DEBIAN, { recursive: true, force: true });
  mkdirSync(join(DEBIAN, 'lists', 'partial'), { recursive: true });
  // Package lists of our own: the system's may be missing, and only root can refresh those.
  const own = ['-o', `Dir::State::Lists=${join(DEBIAN, 'lists')}`, '-o', `Dir::Cache=${DEBIAN}`];
  succeeds('apt-get', [...own, 'update']);
  succeeds('apt-get', [...own, 'download', ...DEBIAN_PACKAGES], { cwd: DEBIAN });
  for (const file of readdirSync(DEBIAN).filter((name) => name.endsWith('.deb'))) {
    succeeds('dpkg', ['-x', file, '.'], { cwd: DEBIAN });
  }
  return findRedis() !== undefined;
}
