import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { type Files, type Node, nodesOf, readSource } from './support/source.ts';

/** A file imports only from its own layer and later ones. */
const LAYERS = [
  'src/cli',
  'src/playground',
  'src/app',
  'src/web',
  'src/config',
  'commands',
  'src/features',
  'src/games',
  'src/discord',
  'src/scheduler',
  'src/play',
  'src/records',
  'src/ui',
  'src/store',
  'src/base',
];

const SHARED_BY_GAMES = 'two-player';
const PURE_PACKAGES = ['zod', 'glicko2-lite', 'omggif', 'temporal-polyfill'];
const IMPURE_NAMES =
  /^(Date|performance|process|crypto|fetch|globalThis|queueMicrotask|set(Timeout|Interval|Immediate))$/;

const folderOf = (path: string) => /^src\/[^/]+(?=\/)|^[^/]+/.exec(path)?.[0] ?? '';
const layerOf = (path: string) => LAYERS.indexOf(folderOf(path));
const gameOf = (path: string) => /^src\/games\/([^/]+)\//.exec(path)?.[1];
const isGame = (name?: string) => name !== undefined && name !== SHARED_BY_GAMES;
const hasEffects = (path: string) =>
  /\/(worker|pictures)\/|\/(clicks|stored|pages|bank|prepare|open|visit|send|plan|crown)\.ts$/.test(
    path,
  ) && !path.startsWith('src/ui/');
const isRuleOrView = (path: string) =>
  (gameOf(path) || path.startsWith('src/features/tournaments/')) && !hasEffects(path);

/** Each is a path from the project's root, or a package's name. */
function importsOf(files: Files, from: string) {
  return nodesOf(from, files[from] ?? '')
    .filter(({ source }) => typeof source?.value === 'string')
    .map(({ source: { value }, importKind, exportKind }) => ({
      from,
      to: value.startsWith('.') ? posix.join(posix.dirname(from), value) : (value as string),
      isType: (importKind ?? exportKind) === 'type',
    }));
}

function importsWhere(files: Files, isWrong: (from: string, to: string) => boolean) {
  return Object.keys(files)
    .flatMap((path) => importsOf(files, path))
    .filter(({ from, to }) => to in files && isWrong(from, to))
    .map(({ from, to }) => `${from} imports ${to}`);
}

function layers(files: Files) {
  const strays = Object.keys(files).filter((path) => layerOf(path) < 0);
  return [
    ...strays.map((path) => `${path} is in no layer`),
    ...importsWhere(files, (from, to) => layerOf(to) < layerOf(from)),
  ];
}

/** Types count too. Each circle is named once, by the import that closes it. */
function noCircles(files: Files) {
  const [circles, done] = [[] as string[], new Set<string>()];
  const visit = (path: string, trail: string[]) => {
    if (trail.includes(path)) circles.push([...trail.slice(trail.indexOf(path)), path].join(' → '));
    if (trail.includes(path) || done.has(path)) return;
    for (const { to } of importsOf(files, path)) if (to in files) visit(to, [...trail, path]);
    done.add(path);
  };
  for (const path of Object.keys(files)) visit(path, []);
  return circles;
}

function gamesApart(files: Files) {
  return importsWhere(
    files,
    (from, to) => !!gameOf(from) && isGame(gameOf(to)) && gameOf(from) !== gameOf(to),
  );
}

function noGameNamed(files: Files) {
  const folders = new Set(Object.keys(files).map(gameOf).filter(isGame));
  const names = new RegExp(
    [...folders, 'connect.?four'].map((name) => `${name}(?!s)`).join('|'),
    'i',
  );
  return Object.entries(files)
    .filter(([path, text]) => layerOf(path) > LAYERS.indexOf('src/games') && names.test(text))
    .map(([path]) => `${path} names a game`);
}

function effectIn({ type, name, object, property, async }: Node) {
  if (async || type === 'AwaitExpression' || type === 'ImportExpression') return 'await';
  if (object?.name === 'Math' && property?.name === 'random') return 'Math.random';
  return type === 'Identifier' && IMPURE_NAMES.test(name) ? name : [];
}

/** Follows rules and views into all that they load, wherever it lies. */
function purity(files: Files) {
  const pure = new Set(Object.keys(files).filter(isRuleOrView));
  const faults: string[] = [];
  for (const path of pure) {
    const effects = new Set(nodesOf(path, files[path] ?? '').flatMap(effectIn));
    faults.push(...[...effects].map((effect) => `${path} uses ${effect}`));
    for (const { to, isType } of importsOf(files, path)) {
      if (isType || PURE_PACKAGES.includes(to)) continue;
      if (to in files && !hasEffects(to)) pure.add(to);
      else faults.push(`${path} imports ${to}`);
    }
  }
  return faults;
}

/** src/base is plumbing, and no part of the bot. */
function playgroundApart(files: Files) {
  return importsWhere(
    files,
    (from, to) =>
      folderOf(from) === 'src/playground' && !['src/playground', 'src/base'].includes(folderOf(to)),
  );
}

const RULES = { layers, noCircles, gamesApart, noGameNamed, purity, playgroundApart };
const source = readSource();

test.for(Object.entries(RULES))('the source keeps to %s', ([, rule]) => {
  expect(rule(source)).toEqual([]);
});

test.for([
  ['layers', 'src/ui/x.ts', "import { next } from '../play/game.ts'"],
  ['layers', 'src/store/x.ts', "import type { Text } from '../ui/text.ts'"],
  ['layers', 'src/base/x.ts', "export * from '../store/store.ts'"],
  ['layers', 'src/loose.ts', ''],
  ['noCircles', 'src/store/store.ts', "import type { Transaction } from './transaction.ts'"],
  ['layers', 'commands/x.ts', "await import('../src/app/games.ts')"],
  ['layers', 'src/elsewhere/x.ts', ''],
  ['gamesApart', 'src/games/dice/x.ts', "import type { Level } from '../connect4/levels.ts'"],
  ['gamesApart', 'src/games/two-player/x.ts', "import { DICE } from '../dice/rules.ts'"],
  ['noGameNamed', 'src/play/x.ts', "const isDice = kind === 'dice'"],
  ['noGameNamed', 'src/records/x.ts', '// Only Connect Four is rated.'],
  ['purity', 'src/games/dice/x.ts', 'const now = Date.now()'],
  ['purity', 'src/games/dice/x.ts', 'const luck = Math.random()'],
  ['purity', 'src/games/dice/x.ts', 'setTimeout(roll, 1)'],
  ['purity', 'src/games/dice/x.ts', 'const { DEBUG } = process.env'],
  ['purity', 'src/games/dice/x.ts', 'await roll()'],
  ['purity', 'src/games/dice/x.ts', "import { randomInt } from 'node:crypto'"],
  ['purity', 'src/games/dice/x.ts', "import { systemTime } from '../../base/time.ts'"],
  ['purity', 'src/games/connect4/x.ts', "import { think } from './worker/think.ts'"],
  ['purity', 'src/features/tournaments/x.ts', 'const now = Date.now()'],
  ['playgroundApart', 'src/playground/x.ts', "import type { Screen } from '../ui/screen.ts'"],
] as const)('%s fails if %s says: %s', ([name, path, text]) => {
  const rule = RULES[name];
  expect(rule({ ...source, [path]: text }).length).toBeGreaterThan(rule(source).length);
});
