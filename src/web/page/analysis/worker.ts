// Runs the engine off the page's thread. It is sent a `Focus`, and answers with `WorkerNews`.

import { Analyst, type Finding, type Focus } from '../../../games/connect4/engine/analyst.ts';
import { Book } from '../../../games/connect4/engine/book.ts';
import { createTable, Solver, startKernel } from '../../../games/connect4/engine/solver.ts';

/** The build fills these in. */
declare const KERNEL_FILE: string;
declare const BOOK_FILE: string;

export type WorkerNews = ReadonlyMap<string, Finding> | 'failed';

const TABLE_MEGABYTES = 32;
/** About a frame's worth, which is the longest that a new position waits behind an old one. */
const SLICE_NODES = 50_000;

const report = (message: WorkerNews): void => postMessage(message);
/** Lets waiting messages in between slices. A timer would idle for 4 ms each time. */
const nextSlice = new MessageChannel();
let unfinished: Focus | undefined;
let lastReported = '';

addEventListener('message', ({ data }: MessageEvent<Focus>) => {
  if (!unfinished) nextSlice.port2.postMessage(null);
  unfinished = data;
  lastReported = '';
});

function workOn(analyst: Analyst, focus: Focus): void {
  if (analyst.work(focus, SLICE_NODES)) unfinished = undefined;
  else nextSlice.port2.postMessage(null);
  const findings = analyst.findings(focus);
  const summary = JSON.stringify([...findings]);
  if (summary !== lastReported) report(findings);
  lastReported = summary;
}

async function download(file: string): Promise<Uint8Array> {
  const response = await fetch(file);
  if (!response.ok) throw new Error(`${file}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function start(): Promise<void> {
  const [wasm, book] = await Promise.all([download(KERNEL_FILE), download(BOOK_FILE)]);
  const kernel = startKernel(wasm, createTable(TABLE_MEGABYTES));
  const analyst = new Analyst(new Solver(kernel, new Book(book)));
  // The port holds its messages until it has a handler.
  nextSlice.port1.onmessage = () => unfinished && workOn(analyst, unfinished);
}

start().catch((error: unknown) => {
  console.error(error);
  report('failed');
});
