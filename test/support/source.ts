import { readdirSync, readFileSync } from 'node:fs';
import { parseAst } from 'vitest/node';
import { packagePath } from '../../src/base/package-path.ts';

/** Texts by path from the project's root. */
export type Files = Record<string, string>;

// biome-ignore lint/suspicious/noExplicitAny: a syntax tree's fields depend on its type.
export type Node = Record<string, any>;

/** The TypeScript of the product. The kernel is AssemblyScript, and is compiled apart. */
export function readSource(): Files {
  const paths = ['src', 'commands']
    .flatMap((top) =>
      readdirSync(packagePath(top), { recursive: true, encoding: 'utf8' }).map(
        (path) => `${top}/${path}`,
      ),
    )
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => /\.tsx?$/.test(path) && !path.includes('/kernel/'));
  return Object.fromEntries(paths.map((path) => [path, readFileSync(packagePath(path), 'utf8')]));
}

const parsed = new Map<string, Node[]>();

/** Every node of a file's syntax tree. */
export function nodesOf(path: string, text: string) {
  const lang = path.endsWith('.tsx') ? 'tsx' : 'ts';
  const nodes = parsed.get(text) ?? flatten(parseAst(text, { lang }));
  parsed.set(text, nodes);
  return nodes;
}

function flatten(value: unknown): Node[] {
  if (typeof value !== 'object' || value === null) return [];
  const inside = Object.values(value).flatMap(flatten);
  return 'type' in value ? [value, ...inside] : inside;
}
