import { createReadStream } from 'node:fs';
import { Problem } from '../../base/problem.ts';
import { readLines } from '../../base/text-input.ts';
import type { Value } from '../../games/connect4/levels.ts';
import { positionAfter } from '../../games/connect4/rules.ts';
import { loadSolver } from '../../games/connect4/worker/load.ts';
import { Progress } from '../progress.ts';
import { countingFromOne } from './counting.ts';
import { FORM, movesIn, namesMovesLater } from './written-game.ts';

const WORDS: Record<Value, string> = { [-1]: 'loss', 0: 'draw', 1: 'win' };

const READ_FAILURES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
};

interface Position {
  /** Of its line. */
  readonly number: number;
  readonly moves: string;
  readonly fault?: string;
}

/** Prints the value or the score of each position in `file`, or in standard input. */
export async function solve(
  file: string | undefined,
  options: { book: boolean; exact?: boolean },
): Promise<void> {
  const solver = loadSolver(options);
  const progress = new Progress();
  const isTyped = file === undefined && process.stdin.isTTY;
  if (isTyped) console.error('Type a position, such as 4453, on each line. Ctrl+C stops.');
  // `print` handles a failed write, but without a listener Node would also crash on it.
  process.stdout.on('error', () => {});

  const positions = positionsIn(linesOf(file === '-' ? undefined : file));
  let solved = 0;
  try {
    for await (const position of isTyped ? positions : countingFromOne(positions)) {
      const { number } = position;
      if (position.fault) {
        progress.clear();
        console.error(`Line ${number}: ${position.fault}.`);
        process.exitCode = 1;
        continue;
      }
      progress.show(`Solving line ${number}, with ${solved} solved so far`);
      const answer = options.exact
        ? solver.score(position.moves)
        : WORDS[solver.value(position.moves)];
      solved++;
      if (process.stdout.isTTY || isTyped) progress.clear();
      if (!(await print(`${position.moves} ${answer}\n`))) break;
    }
  } finally {
    progress.clear();
  }
  if (solved === 0 && !process.exitCode) console.error('There are no positions in the input.');
}

async function* linesOf(file: string | undefined): AsyncIterable<string> {
  try {
    yield* readLines(file === undefined ? process.stdin : createReadStream(file));
  } catch (error) {
    if (error instanceof Problem) throw error;
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new Problem(
      `Cannot read ${file ?? 'standard input'}: ${READ_FAILURES[code] ?? message}.`,
    );
  }
}

async function* positionsIn(lines: AsyncIterable<string>): AsyncIterable<Position> {
  let number = 0;
  for await (const line of lines) {
    number++;
    // The rows below such a header start with other numbers, which would read as moves.
    if (namesMovesLater(line)) {
      throw new Problem(`Line ${number}: the moves are not in the first column. Put them there.`);
    }
    const position = readPosition(line);
    if (position) yield { number, ...position };
  }
}

function readPosition(line: string): Omit<Position, 'number'> | undefined {
  let moves = '';
  try {
    moves = movesIn(line);
    if (!moves) return undefined;
    const { outcome } = positionAfter(moves);
    if (!outcome) return { moves };
    const cause = outcome === 'tie' ? 'the board is full' : `move ${moves.length} won it`;
    return { moves, fault: `the game is over: ${cause}` };
  } catch (error) {
    const { message } = error as Error;
    return { moves, fault: /\D/.test(moves) ? `${message}. ${FORM}` : message };
  }
}

/** Resolves to false once the reader has gone, as `head` does when it has enough. */
function print(text: string): Promise<boolean> {
  return new Promise((resolve, reject) => {
    process.stdout.write(text, (error?: NodeJS.ErrnoException | null) => {
      if (!error || error.code === 'EPIPE') resolve(!error);
      else reject(new Problem(`Cannot write the results: ${error.message}.`));
    });
  });
}
