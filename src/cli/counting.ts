// Input that counts columns from 0 reads as other positions, and most of its lines look right.

import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from './problem.ts';

/** A pipe that is quiet this long may be waiting for an answer. */
const PAUSE_MS = 50;
const MOST_HELD = 100_000;

/**
 * Passes on the lines, but holds them until a column 7 shows that they count from 1, or the input
 * ends or, if it `mayPause`, pauses. Throws a `Problem` if they have a column 0 and no column 7.
 */
export async function* countingFromOne<Line extends { number: number; moves: string }>(
  lines: AsyncIterable<Line>,
  mayPause: boolean,
): AsyncIterable<Line> {
  const source = lines[Symbol.asyncIterator]();
  const held: Line[] = [];
  let hasSeven = false;
  function* release(): Iterable<Line> {
    const zero = !hasSeven && held.find(({ moves }) => /^[1-6]*0[0-6]*$/.test(moves));
    if (!zero) return yield* held.splice(0);
    throw new Problem(
      `Line ${zero.number} has a column 0 and no line has a 7, so the input seems to count from 0. ` +
        'Add 1 to every column, or mend that line.',
    );
  }
  try {
    for (;;) {
      const next = source.next();
      const isWaiting = mayPause && held.length > 0;
      if (isWaiting && !(await Promise.race([next, sleep(PAUSE_MS)]))) yield* release();
      const { done, value } = await next;
      if (done) return yield* release();
      held.push(value);
      hasSeven ||= /^[1-7]*7[1-7]*$/.test(value.moves);
      if (hasSeven || held.length >= MOST_HELD) yield* release();
    }
  } finally {
    // Not awaited: it would wait behind a read of a quiet pipe.
    void source.return?.();
  }
}
