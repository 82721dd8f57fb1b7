import { build } from 'esbuild';
import { packagePath } from '../../src/base/package-path.ts';

/**
 * Builds a program as one file that Node runs as it is, and returns its path. Each build needs a
 * `name` of its own. `replaced` has new contents for source files, by their paths.
 */
export async function bundle(entry: string, name: string, replaced: Record<string, string> = {}) {
  const outfile = packagePath('.cache', 'bundles', `${name.replaceAll(/\W/g, '')}.js`);
  await build({
    entryPoints: [entry],
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
    plugins: [
      {
        name: 'replace',
        setup: (bundler) =>
          bundler.onLoad({ filter: /\.ts$/ }, ({ path }) =>
            path in replaced ? { contents: replaced[path], loader: 'ts' } : undefined,
          ),
      },
    ],
  });
  return outfile;
}
