import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

const PAGE = 'src/web/page';
const OUT = 'dist/web';

/** Returns the name of the first file made. Each name has a hash, since Discord's proxy caches for long. */
async function bundle(entryPoints, options) {
  const { metafile } = await build({
    entryPoints,
    outdir: OUT,
    entryNames: '[name]-[hash]',
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    logLevel: 'warning',
    metafile: true,
    ...options,
  });
  return basename(Object.keys(metafile.outputs)[0]);
}

/** Bundled apart, so that the playing page loads none of it. */
async function buildAnalysis() {
  const copy = (file) => bundle([file], { loader: { [extname(file)]: 'copy' } });
  const worker = await bundle([`${PAGE}/analysis/worker.ts`], {
    format: 'iife',
    define: {
      KERNEL_FILE: JSON.stringify(await copy('dist/engine.wasm')),
      BOOK_FILE: JSON.stringify(await copy('assets/opening-book.bin')),
    },
  });
  await bundle([`${PAGE}/analyse.tsx`], { define: { WORKER_FILE: JSON.stringify(worker) } });
}

/** Bundles the board page into dist/web. The kernel must be built first. */
export async function buildWeb() {
  await bundle([`${PAGE}/play.tsx`, `${PAGE}/style.css`], { splitting: true });
  await buildAnalysis();
  for (const name of readdirSync(OUT))
    writeFileSync(`${OUT}/${name}.gz`, gzipSync(readFileSync(`${OUT}/${name}`), { level: 9 }));
}
