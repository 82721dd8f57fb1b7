// Builds after `npm install` and before `npm pack`. npm runs this without the dev dependencies
// under --omit=dev or NODE_ENV=production, and when it installs globally from a git URL.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const { devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const hasTools = Object.keys(devDependencies).every((name) => existsSync(`node_modules/${name}`));

function npm(command) {
  // The outer npm passes its flags on in the environment, and its caller may read standard output.
  const here = '--global=false --location=project --prefix . --dry-run=false';
  // npm suggests --allow-scripts for a global install, but refuses it inside a project.
  const env = { ...process.env, npm_config_allow_scripts: undefined };
  execSync(`npm ${command} ${here} --no-audit --no-fund`, { env, stdio: ['ignore', 2, 2] });
}

if (!hasTools) npm('ci --include=dev --ignore-scripts');
execSync('node scripts/build.js', { stdio: 'inherit' });
if (!hasTools) npm('prune --omit=dev --ignore-scripts --no-save');
