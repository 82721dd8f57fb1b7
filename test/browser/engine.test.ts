import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { build } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../src/base/package-path.ts';
import { createTable } from '../../src/games/connect4/engine/solver.ts';
import { BOOK_PATH, loadSolver } from '../../src/games/connect4/worker/load.ts';
import { launchBrowser, skipWithoutBrowser } from '../support/browser.ts';

const BEYOND_THE_BOOK = '4444435533117';
const WORKER = `
  import { Book } from './book.ts';
  import { chooseMove } from './choose-move.ts';
  import { createTable, Solver, startKernel } from './solver.ts';
  const bytes = async (path) => new Uint8Array(await (await fetch(path)).arrayBuffer());
  const solver = new Solver(startKernel(await bytes('/kernel'), createTable(16)), new Book(await bytes('/book')));
  postMessage({
    isIsolated: crossOriginIsolated,
    empty: solver.score(''),
    searched: solver.score('${BEYOND_THE_BOOK}'),
    nodes: solver.nodes,
    move: chooseMove(solver, '', 'perfect', Math.random),
  });
`;

test.skipIf(skipWithoutBrowser())(
  "the engine solves in a browser's worker, with no special headers",
  async () => {
    // It fails to build for a browser if anything in it imports Node.
    const { outputFiles } = await build({
      stdin: { contents: WORKER, resolveDir: packagePath('src', 'games', 'connect4', 'engine') },
      bundle: true,
      write: false,
      format: 'esm',
      platform: 'browser',
    });
    const files: Record<string, [string, Uint8Array | string | undefined]> = {
      '/worker': ['text/javascript', outputFiles[0]?.contents],
      '/kernel': ['application/wasm', readFileSync(packagePath('dist', 'engine.wasm'))],
      '/book': ['application/octet-stream', readFileSync(BOOK_PATH)],
    };
    const server = createServer(({ url = '' }, response) => {
      const [type, body] = files[url] ?? ['text/html', ''];
      response.writeHead(200, { 'content-type': type }).end(body);
    });
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => void server.close());
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());

    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
    const answer = await page.evaluate(`new Promise((resolve, reject) => {
    const worker = new Worker('/worker', { type: 'module' });
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
  })`);
    const expected = loadSolver({ table: createTable(16) });
    expect(answer).toEqual({
      isIsolated: false,
      empty: 1,
      move: 4,
      searched: expected.score(BEYOND_THE_BOOK),
      nodes: expected.nodes,
    });
    expect(expected.nodes).toBeGreaterThan(0);
  },
);
