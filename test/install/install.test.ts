import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import manifest from '#package' with { type: 'json' };
import { setStage } from '../support/bots.ts';
import { Child } from '../support/child.ts';
import type { Env } from '../support/fours.ts';
import { type Defer, tempFolder } from '../support/scratch.ts';
import { freshClone, PATH, run } from './source.ts';

interface Installed {
  command: string;
  root: string;
}

async function installGlobally(defer: Defer, ...args: string[]): Promise<Installed> {
  const prefix = tempFolder(defer);
  await run(tempFolder(defer), 'npm', ['install', '-g', '--prefix', prefix, ...args]);
  return { command: join(prefix, 'bin/fours'), root: join(prefix, 'lib/node_modules/fours') };
}

async function fromTarball(defer: Defer) {
  const clone = await freshClone(defer);
  // A host's own files must not be packed.
  writeFileSync(join(clone, '.env'), 'LOG_LEVEL=debug\n');
  await run(clone, 'npm', ['pack']);
  return installGlobally(defer, join(clone, `fours-${manifest.version}.tgz`));
}

async function fromGit(defer: Defer) {
  const url = `git+${pathToFileURL(await freshClone(defer)).href}`;
  return installGlobally(defer, '--install-links', url);
}

async function inProductionClone(defer: Defer): Promise<Installed> {
  const root = await freshClone(defer);
  await run(root, 'npm', ['install'], { NODE_ENV: 'production' });
  expect(existsSync(join(root, manifest.bin.fours))).toBe(true);
  await run(root, 'npm', ['run', 'build'], { NODE_ENV: 'production' });
  return { command: join(root, manifest.bin.fours), root };
}

/** A module hook that names each file as it is imported. */
const TRACE_IMPORTS = `
  import { writeSync } from 'node:fs';
  export function load(url, context, next) {
    writeSync(2, 'Imported ' + url + '\\n');
    return next(url, context);
  }`;

describe.each([
  { route: 'a tarball', install: fromTarball, isPacked: true },
  { route: 'a git URL', install: fromGit, isPacked: true },
  { route: 'a clone under NODE_ENV=production', install: inProductionClone, isPacked: false },
])('installed from $route', ({ install, isPacked }) => {
  const cleanUps: Parameters<Defer>[0][] = [];
  let installed: Installed;

  beforeAll(async () => {
    installed = await install((cleanUp) => cleanUps.unshift(cleanUp));
  });

  afterAll(async () => {
    for (const cleanUp of cleanUps) await cleanUp();
  });

  function fours(args: string[], env: Env = {}, cwd = tempFolder(onTestFinished)) {
    const child = new Child(installed.command, args, { cwd, env: { PATH, ...env } });
    onTestFinished(() => child.kill());
    return child;
  }

  it('has no dev dependency', () => {
    const present = Object.keys(manifest.devDependencies)
      // discord.js depends on some of the same type packages.
      .filter((name) => !name.startsWith('@types/'))
      .filter((name) => existsSync(join(installed.root, 'node_modules', name)));
    expect(present).toEqual([]);
  });

  if (isPacked) {
    it('holds only what runs, and what a host reads', () => {
      const needed = [
        /^(package\.json|README\.md|LICENSE|\.env\.example)$/,
        /^(assets|locales)\//,
        /^dist\/(engine\.wasm|locales\/en\.json|(page|web)\/[\w.-]+|(src|commands)\/.+\.js)$/,
        /^node_modules\//,
      ];
      const extra = readdirSync(installed.root, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => relative(installed.root, join(entry.parentPath, entry.name)))
        .filter((file) => !needed.some((pattern) => pattern.test(file)));
      expect(extra).toEqual([]);
    });
  }

  it.each([
    ['--version', manifest.version],
    ['--help', 'Usage: fours'],
  ])('answers %s with no library but commander', async (flag, answer) => {
    const hook = join(tempFolder(onTestFinished), 'trace.mjs');
    writeFileSync(hook, TRACE_IMPORTS);
    const child = fours([flag], { NODE_OPTIONS: `--loader=${pathToFileURL(hook).href}` });
    expect(await child.exited).toBe(0);
    expect(child.stdout).toContain(answer);
    const libraries = child.output.match(/(?<=^Imported .*node_modules\/)(?!fours\/)[^/]+/gm);
    expect(new Set(libraries)).toEqual(new Set(['commander']));
  });

  it('solves', async () => {
    const child = fours(['solve']);
    child.process.stdin?.end('2252576253462244111563365343671351441\n121212\n');
    expect(await child.exited).toBe(0);
    expect(child.stdout).toBe('2252576253462244111563365343671351441 loss\n121212 win\n');
  });

  it('serves the playground, with settings and data in the working folder', async () => {
    const folder = tempFolder(onTestFinished);
    writeFileSync(join(folder, '.env'), 'PLAYGROUND_PORT=0\nDATA_DIR=kept\n');
    const child = fours([], {}, folder);
    const [url] = await child.printed(/http:\/\/(127\.0\.0\.1|localhost):\d+\/?(?=\s)/);
    expect(await (await fetch(url)).text()).toContain('main.js');
    const script = await fetch(new URL('/main.js', url));
    expect(await script.text()).toBe(
      readFileSync(join(installed.root, 'dist/page/main.js'), 'utf8'),
    );
    expect(existsSync(join(folder, 'kept'))).toBe(true);
  });

  it('runs the bot, and stops on SIGTERM', async () => {
    const { chat, env } = await setStage(onTestFinished, 'embedded', {});
    const bot = fours([], { ...env, NODE_ENV: 'production' });
    await bot.printed(/Sprites are ready/);
    await bot.printed(/Commands registered/);
    const board = await chat.drop(await chat.startMatch(), '1212121');
    expect(chat.moves(board)).toBe('1212121');
    bot.signal('SIGTERM');
    expect(await bot.exited).toBe(0);
  });
});
