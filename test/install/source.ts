import { execFile } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { packagePath } from '../../src/base/package-path.ts';
import type { Env } from '../support/fours.ts';
import { type Defer, tempFolder } from '../support/scratch.ts';

/** Without the folders that `npm run` adds, whose tools would hide a missing one. */
export const PATH = (process.env.PATH ?? '')
  .split(delimiter)
  .filter((folder) => !folder.endsWith(join('node_modules', '.bin')))
  .join(delimiter);

/** Rejects unless the exit status is 0. */
export function run(cwd: string, command: string, args: string[], env: Env = {}) {
  return promisify(execFile)(command, args, {
    cwd,
    env: { ...process.env, NODE_ENV: undefined, PATH, ...env },
  });
}

/** What a fresh clone would hold if the working tree were committed. */
export async function freshClone(defer: Defer) {
  const clone = tempFolder(defer);
  const unignored = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  const { stdout } = await run(packagePath(), 'git', unignored);
  for (const file of stdout.split('\0')) {
    if (file && existsSync(packagePath(file))) cpSync(packagePath(file), join(clone, file));
  }
  const git = (...args: string[]) => run(clone, 'git', args);
  await git('init');
  await git('add', '.');
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  await git(...author, 'commit', '--no-gpg-sign', '--message=Copy');
  return clone;
}
