// Also runs after `npm install` and before `npm pack`. The build's tools are missing under
// --omit=dev or NODE_ENV=production, and in a global install from git, so then it borrows them.
import { execSync } from 'node:child_process';
import { chmodSync, existsSync, rmSync } from 'node:fs';

const TOOLS = ['typescript', 'esbuild', 'assemblyscript'];
const hasTools = TOOLS.every((name) => existsSync(`node_modules/${name}`));

function npm(command) {
  // The outer npm passes its flags on in the environment, and its caller may read standard output.
  const here = '--global=false --location=project --prefix . --dry-run=false';
  // npm suggests --allow-scripts for a global install, but refuses it inside a project.
  const env = { ...process.env, npm_config_allow_scripts: undefined };
  execSync(`npm ${command} ${here} --no-audit --no-fund`, { env, stdio: ['ignore', 2, 2] });
}

if (!hasTools) npm('ci --include=dev --ignore-scripts');
const { buildKernel } = await import('./build-kernel.js');
const { buildPage } = await import('./build-page.js');
const { buildWeb } = await import('./build-web.js');

rmSync('dist', { recursive: true, force: true });
execSync('tsc', { stdio: 'inherit' });
chmodSync('dist/src/cli/main.js', 0o755);
await buildKernel();
await buildPage();
await buildWeb();
if (!hasTools) npm('prune --omit=dev --ignore-scripts --no-save');
