// Reads the engine's files under Node. The engine itself imports nothing of Node, so a browser can run it.

import { readFileSync } from 'node:fs';
import { packagePath } from '../../../base/package-path.ts';
import { Book } from '../engine/book.ts';
import { createTable, type Kernel, Solver, startKernel, type Table } from '../engine/solver.ts';

export const BOOK_PATH = packagePath('assets', 'opening-book.bin');
const TABLE_MEGABYTES = 64;

export function loadBook(path = BOOK_PATH): Book {
  return new Book(readFileSync(path));
}

/** Only `npm run book`, whose threads share one table, builds and uses the shared kernel. */
export function loadKernel(table: Table): Kernel {
  const name = table.buffer instanceof SharedArrayBuffer ? 'engine-shared.wasm' : 'engine.wasm';
  return startKernel(readFileSync(packagePath('dist', name)), table);
}

export function loadSolver(options: { book?: boolean; table?: Table } = {}): Solver {
  const kernel = loadKernel(options.table ?? createTable(TABLE_MEGABYTES));
  return new Solver(kernel, options.book === false ? undefined : loadBook());
}
