// Checks and times the engine on Pascal Pons' test sets and John Tromp's ply-8 positions.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bookPositions } from '../scripts/book-positions.ts';
import { decodeText } from '../src/base/text-input.ts';
import { BOOK_PLIES } from '../src/games/connect4/engine/book.ts';
import type { Solver } from '../src/games/connect4/engine/solver.ts';
import type { Value } from '../src/games/connect4/levels.ts';
import { COLUMNS, positionAfter, ROWS } from '../src/games/connect4/rules.ts';
import { loadBook, loadSolver } from '../src/games/connect4/worker/load.ts';
import { describeMachine } from './support/machine.ts';

interface Case {
  readonly moves: string;
  readonly score: number;
}

/** Whether the solver gets each kind of answer right. */
const QUESTIONS = {
  Value: (solver: Solver, { moves, score }: Case) => solver.value(moves) === Math.sign(score),
  Score: (solver: Solver, { moves, score }: Case) => solver.score(moves) === score,
};
type Question = keyof typeof QUESTIONS;

const PONS_SETS = ['L3_R1', 'L2_R1', 'L2_R2', 'L1_R1', 'L1_R2', 'L1_R3'].map(
  (set) => `Test_${set}`,
);
const COLD_RUNS = [
  { set: 'Test_L2_R2', from: 1, to: 200 },
  { set: 'Test_L1_R2', from: 1, to: 200 },
  { set: 'Test_L1_R2', from: 201, to: 1000 },
  { set: 'Test_L1_R3', from: 1, to: 10 },
];
const TROMP_FILE = 'connect-4.data';
const TROMP_VALUES: Record<string, Value> = { win: 1, draw: 0, loss: -1 };

const [folder = '', yardstickPath] = process.argv.slice(2);
const missing = [...PONS_SETS, TROMP_FILE]
  .map((name) => join(folder, name))
  .concat(yardstickPath ?? [])
  .filter((path) => !existsSync(path));
if (missing.length > 0) {
  console.error("Usage: npm run bench:solver -- <folder> [another build's solver.js]");
  console.error(`Cannot find ${missing.join(', ')}.`);
  process.exit(1);
}

function linesOf(name: string): string[] {
  return decodeText(readFileSync(join(folder, name)))
    .trim()
    .split('\n');
}

function ponsSet(name: string): Case[] {
  return linesOf(name).map((line) => {
    const [moves = '', score] = line.split(' ');
    return { moves, score: Number(score) };
  });
}

function cpuMs(work: () => void): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

function printRow(...cells: (string | number)[]): void {
  console.log(`| ${cells.map((cell) => cell.toLocaleString('en')).join(' | ')} |`);
}

function printHeading(title: string, ...columns: string[]): void {
  console.log(`\n${title}\n`);
  printRow(...columns);
  printRow(...columns.map(() => '---'));
}

function tally(right: number, total: number): string {
  if (right < total) process.exitCode = 1;
  return `${right.toLocaleString('en')} of ${total.toLocaleString('en')}`;
}

/** One solver's running totals for one kind of question. */
class Meter {
  private asked = 0;
  private right = 0;
  private nodes = 0;
  ms = 0;

  constructor(
    readonly solver: Solver,
    readonly question: Question,
    readonly name: string = question,
  ) {}

  ask(asked: Case): void {
    const nodesBefore = this.solver.nodes;
    this.ms += cpuMs(() => {
      if (QUESTIONS[this.question](this.solver, asked)) this.right++;
    });
    this.nodes += this.solver.nodes - nodesBefore;
    this.asked++;
  }

  /** How many were right, then the mean nodes and CPU time. */
  cells(): (string | number)[] {
    const { right, asked, nodes, ms } = this;
    return [tally(right, asked), Math.round(nodes / asked), (ms / asked).toFixed(2)];
  }
}

function checkPons(question: Question): void {
  printHeading(
    `${question}s of Pons' sets, with the book, and the table cleared only between sets`,
    'Set',
    'From the book',
    'Right',
    'Mean nodes',
    'Mean CPU ms',
  );
  const solver = loadSolver();
  for (const name of PONS_SETS) {
    const cases = ponsSet(name);
    const inBook = cases.filter(({ moves }) => moves.length <= BOOK_PLIES).length;
    solver.clear();
    const meter = new Meter(solver, question);
    for (const asked of cases) meter.ask(asked);
    printRow(name, inBook, ...meter.cells());
  }
}

async function loadYardstick(path: string): Promise<Solver> {
  const other = (await import(pathToFileURL(path).href)) as { Solver: typeof Solver };
  return new other.Solver({ book: false });
}

/** The searches take turns at each position, so that a busy machine slows them alike. */
function timeColdSearches(yardstick: Solver | undefined): void {
  printHeading(
    'With no book, and the table cleared before each position',
    'Positions',
    'Search',
    'Right',
    'Mean nodes',
    'Mean CPU ms',
    'Units',
  );
  const solver = loadSolver({ book: false });
  for (const { set, from, to } of COLD_RUNS) {
    const values = new Meter(solver, 'Value');
    const unit = yardstick ? new Meter(yardstick, 'Value', 'Yardstick') : values;
    const meters = new Set([unit, values, new Meter(solver, 'Score')]);
    for (const asked of ponsSet(set).slice(from - 1, to)) {
      for (const meter of meters) {
        meter.solver.clear();
        meter.ask(asked);
      }
    }
    for (const meter of meters) {
      const units = (meter.ms / unit.ms).toFixed(2);
      printRow(`${set}, ${from} to ${to}`, meter.name, ...meter.cells(), units);
    }
  }
}

/** A position as Tromp writes it: each column from the bottom up. */
function trompCells(moves: string): string {
  const cells = positionAfter(moves).stacks.flatMap((stack) =>
    Array.from(
      { length: ROWS },
      (_, row) => ({ red: 'x', black: 'o', none: 'b' })[stack[row] ?? 'none'],
    ),
  );
  return cells.join();
}

/** His rows give boards and not moves, so each is matched to a move order that reaches it. */
function checkTromp(): void {
  const orders = new Map<string, string>();
  for (const moves of bookPositions().filter(({ length }) => length === BOOK_PLIES)) {
    const mirrored = moves.replace(/./g, (digit) => String(COLUMNS + 1 - Number(digit)));
    for (const order of [moves, mirrored]) orders.set(trompCells(order), order);
  }
  const book = loadBook();
  const rows = linesOf(TROMP_FILE);
  const right = rows.filter((row) => {
    const split = row.lastIndexOf(',');
    const moves = orders.get(row.slice(0, split));
    const value = TROMP_VALUES[row.slice(split + 1)];
    const score = moves === undefined ? undefined : book.score(moves);
    return score !== undefined && Math.sign(score) === value;
  });
  console.log(`\nThe book agrees with ${tally(right.length, rows.length)} of Tromp's positions.`);
}

console.log(describeMachine());
console.log('A node is one call of the search, forced moves and table hits included.');
checkPons('Value');
checkPons('Score');
timeColdSearches(yardstickPath ? await loadYardstick(yardstickPath) : undefined);
checkTromp();
