import { execSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import { buildKernel } from './build-kernel.js';
import { buildPage } from './build-page.js';

rmSync('dist', { recursive: true, force: true });
execSync('tsc', { stdio: 'inherit' });
chmodSync('dist/src/cli/main.js', 0o755);
await buildKernel();
await buildPage();
