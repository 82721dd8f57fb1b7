// Runs the engine off the page's thread. It is sent a `Wanted`, and answers with `WorkerNews`.

import { Analyst, type Finding, type Focus } from '../../../games/connect4/engine/analyst.ts';
import { Book } from '../../../games/connect4/engine/book.ts';
import { createTable, Solver, startKernel } from '../../../games/connect4/engine/solver.ts';
import { type Brief, briefsOf, type FinishedGame } from '../../../games/connect4/review/brief.ts';
import { text } from '../../../ui/text.ts';

/** The build fills these in. */
declare const KERNEL_FILE: string;
declare const BOOK_FILE: string;

export interface Wanted extends Focus {
  /** A game to draw lessons from, once all else is known. */
  readonly game?: FinishedGame;
}

export interface Taught {
  readonly moves: string;
  readonly briefs: readonly Brief[];
}

export type WorkerNews = ReadonlyMap<string, Finding> | Taught | 'failed';

const TABLE_MEGABYTES = 32;
/** About a frame's worth, which is the longest that a new position waits behind an old one. */
const SLICE_NODES = 50_000;
/** Each of a lesson's slices retraces the last, so they are longer. */
const LESSON_NODES = 300_000;
const NAMES = { red: text('analyse.red'), black: text('analyse.black') };

const report = (message: WorkerNews): void => postMessage(message);
/** Lets waiting messages in between slices. A timer would idle for 4 ms each time. */
const nextSlice = new MessageChannel();
let unfinished: Wanted | undefined;
let taught: string | undefined;
let lastReported = '';

addEventListener('message', ({ data }: MessageEvent<Wanted>) => {
  if (!unfinished) nextSlice.port2.postMessage(null);
  unfinished = data;
  lastReported = '';
});

/** Returns whether the game's lessons have been reported. */
function teach(solver: Solver, game?: FinishedGame): boolean {
  if (!game || game.moves === taught) return true;
  const briefs = solver.within(LESSON_NODES, () => briefsOf(solver, game, NAMES));
  if (!briefs) return false;
  taught = game.moves;
  report({ moves: taught, briefs });
  return true;
}

function workOn(solver: Solver, analyst: Analyst, focus: Wanted): void {
  const isKnown = analyst.work(focus, SLICE_NODES);
  const findings = analyst.findings(focus);
  const summary = JSON.stringify([...findings]);
  if (summary !== lastReported) report(findings);
  lastReported = summary;
  if (isKnown && teach(solver, focus.game)) unfinished = undefined;
  else nextSlice.port2.postMessage(null);
}

async function download(file: string): Promise<Uint8Array> {
  const response = await fetch(file);
  if (!response.ok) throw new Error(`${file}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function start(): Promise<void> {
  const [wasm, book] = await Promise.all([download(KERNEL_FILE), download(BOOK_FILE)]);
  const kernel = startKernel(wasm, createTable(TABLE_MEGABYTES));
  const solver = new Solver(kernel, new Book(book));
  const analyst = new Analyst(solver);
  // The port holds its messages until it has a handler.
  nextSlice.port1.onmessage = () => unfinished && workOn(solver, analyst, unfinished);
}

start().catch((error: unknown) => {
  console.error(error);
  report('failed');
});
