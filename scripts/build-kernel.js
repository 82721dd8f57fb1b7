import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';

// The search is many small functions, and Node 20 inlines no WebAssembly by itself.
const inlineHelpers = {
  afterCompile(module) {
    binaryen.setOptimizeLevel(3);
    binaryen.setShrinkLevel(0);
    binaryen.setFlexibleInlineMaxSize(1000);
    module.runPasses(['inlining-optimizing']);
  },
};

/** Compiles the search to dist/. A page gets shared memory only with special headers, so the usual build has none. */
export async function buildKernel({ isShared = false } = {}) {
  const { error } = await asc.main(
    [
      'src/games/connect4/engine/kernel/search.ts',
      `--outFile=dist/${isShared ? 'engine-shared' : 'engine'}.wasm`,
      '--optimizeLevel=3',
      '--runtime=stub',
      '--noAssert',
      // The host chooses the table's size.
      '--importMemory',
      ...(isShared ? ['--enable=threads,simd', '--sharedMemory'] : ['--enable=simd']),
      '--maximumMemory=65536',
    ],
    { stderr: process.stderr, transforms: [inlineHelpers] },
  );
  if (error) throw error;
}
