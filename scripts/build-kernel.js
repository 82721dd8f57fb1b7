import asc from 'assemblyscript/asc';

/** Compiles the search to dist/engine.wasm. */
export async function buildKernel() {
  const { error, stderr } = await asc.main([
    'src/engine/kernel/search.ts',
    '--outFile=dist/engine.wasm',
    '--optimizeLevel=3',
    '--runtime=stub',
    '--noAssert',
    // The host chooses the table's size, and the book's threads share one table.
    '--enable=threads,simd',
    '--importMemory',
    '--sharedMemory',
    '--maximumMemory=65536',
  ]);
  if (error) throw new Error(`The engine did not compile:\n${stderr.toString()}`, { cause: error });
}
