import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

const OUT = 'dist/web';

/** Bundles the board page into dist/web. Each name has a hash, since Discord's proxy caches for long. */
export async function buildWeb() {
  await build({
    entryPoints: ['play.tsx', 'style.css'].map((file) => `src/web/page/${file}`),
    outdir: OUT,
    entryNames: '[name]-[hash]',
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    logLevel: 'warning',
  });
  for (const name of readdirSync(OUT))
    writeFileSync(`${OUT}/${name}.gz`, gzipSync(readFileSync(`${OUT}/${name}`), { level: 9 }));
}
