import { packagePath } from '../../src/base/package-path.ts';
import { Child } from './child.ts';
import { type Defer, tempFolder } from './scratch.ts';

export type Env = Record<string, string | undefined>;

export const MAIN = packagePath('dist', 'src', 'cli', 'main.js');

/** Runs the built command away from the developer's own `.env` and settings. */
export function fours(defer: Defer, args: string[], env: Env = {}, cwd = tempFolder(defer)) {
  // It lives too briefly for optimised code to repay the CPU that it costs.
  const child = new Child(process.execPath, ['--no-opt', MAIN, ...args], {
    cwd,
    env: { PATH: process.env.PATH, ...env },
  });
  defer(() => child.kill());
  return child;
}
