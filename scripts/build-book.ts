// Computes the scores that the opening book lacks, saving as it goes. Stop it whenever you like.

import { existsSync, renameSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { BOOK_PLIES, Book, bookKey } from '../src/games/connect4/engine/book.ts';
import { positionAfter } from '../src/games/connect4/rules.ts';
import { BOOK_PATH, loadBook } from '../src/games/connect4/worker/load.ts';
import { bookPositions, repliesTo } from './book-positions.ts';
import { solveOnThreads } from './book-threads.ts';

const SAVE_EVERY_MS = 15_000;

const { values: options } = parseArgs({
  options: {
    threads: { type: 'string', default: String(availableParallelism()) },
    megabytes: { type: 'string', default: '2048' },
  },
});

function wholeNumber(name: keyof typeof options, most: number): number {
  const number = Number(options[name]);
  if (Number.isInteger(number) && number >= 1 && number <= most) return number;
  console.error(`--${name} must be a whole number from 1 to ${most}.`);
  process.exit(1);
}

const threads = wholeNumber('threads', 256);
const megabytes = wholeNumber('megabytes', 4095);
const positions = bookPositions();
const scores = new Map<number, number>();

function write(): void {
  writeFileSync(`${BOOK_PATH}.tmp`, Book.encode(scores));
  renameSync(`${BOOK_PATH}.tmp`, BOOK_PATH);
}

if (!existsSync(BOOK_PATH)) write();
const saved = loadBook();
for (const moves of positions) {
  const score = saved.score(moves);
  if (score !== undefined) scores.set(bookKey(moves), score);
}

/** The positions before the last ply, latest first, so that each comes after its replies. */
const earlier = positions
  .filter(({ length }) => length < BOOK_PLIES)
  .sort((a, b) => b.length - a.length)
  .map((moves) => {
    const replies = repliesTo(moves);
    const winsAtOnce = replies.some((reply) => positionAfter(reply).outcome);
    const win = winsAtOnce ? 21 - Math.floor(moves.length / 2) : undefined;
    return { key: bookKey(moves), replies: replies.map(bookKey), win };
  });

function save(): void {
  for (const { key, replies, win } of earlier) {
    const known = replies.flatMap((reply) => scores.get(reply) ?? []);
    if (win) scores.set(key, win);
    else if (known.length === replies.length) scores.set(key, 0 - Math.min(...known));
  }
  write();
  const { user, system } = process.cpuUsage();
  const minutes = ((user + system) / 60e6).toFixed(1);
  console.log(`${scores.size} of ${positions.length} scores after ${minutes} CPU minutes`);
}

const missing = positions.filter(
  (moves) => moves.length === BOOK_PLIES && !scores.has(bookKey(moves)),
);

const saving = setInterval(save, SAVE_EVERY_MS);
await solveOnThreads(missing, { threads, megabytes }, (moves, score) => {
  scores.set(bookKey(moves), score);
});
clearInterval(saving);
save();
