import { build } from 'esbuild';

/** Bundles the playground's page into dist/page. */
export async function buildPage() {
  await build({
    entryPoints: ['main.tsx', 'main.css', 'index.html', 'icon.svg'].map(
      (file) => `src/playground/page/${file}`,
    ),
    outdir: 'dist/page',
    loader: { '.html': 'copy', '.svg': 'copy' },
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    logLevel: 'warning',
  });
}
