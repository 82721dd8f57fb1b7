// Packs the built bot for a host that is too small to build it.
import { execFileSync, execSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const archive = `dist/fours-${manifest.version}.tar.gz`;
const files = [
  ...manifest.files,
  'index.js',
  'package-lock.json',
  'README.md',
  'CHANGELOG.md',
  'LICENSE',
  'docs',
];
const forHost = {
  ...manifest,
  main: 'index.js',
  scripts: { start: manifest.scripts.start },
  devDependencies: undefined,
  overrides: undefined,
};

const folder = mkdtempSync(join(tmpdir(), 'fours-archive-'));
try {
  for (const file of files) cpSync(file, join(folder, file), { recursive: true });
  writeFileSync(join(folder, 'package.json'), `${JSON.stringify(forHost, null, 2)}\n`);
  // Panels run `npm install` at every start.
  writeFileSync(join(folder, '.npmrc'), 'audit=false\nfund=false\nupdate-notifier=false\n');
  // The libraries come along, because fetching them takes npm all of a 256 MB host's memory.
  // On another platform it has only two native ones to fetch.
  const platform = '--os=linux --cpu=x64';
  execSync(`npm install --prefix . ${platform} --ignore-scripts`, {
    cwd: folder,
    stdio: 'inherit',
  });
  // No folder around them: a panel unpacks in place, and looks for index.js there.
  execFileSync('tar', ['-czf', archive, '-C', folder, ...readdirSync(folder)]);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
console.log(`Upload ${archive} to your host, unpack it, and run index.js.`);
