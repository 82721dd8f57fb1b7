// Input that counts columns from 0 reads as other positions, and most of its lines look right.

import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '../../base/problem.ts';

/** A pipe that is quiet this long may be waiting for an answer. */
const PAUSE_MS = 50;
const MOST_HELD = 100_000;

/**
 * Passes on the lines, but holds them until a column 7 shows that they count from 1, or the input
 * ends or pauses. Throws a `Problem` if they have a column 0 and no column 7.
 */
export async function* countingFromOne<Line extends { number: number; moves: string }>(
  lines: AsyncIterable<Line>,
): AsyncIterable<Line> {
  const source = lines[Symbol.asyncIterator]();
  const held: Line[] = [];
  let hasSeven = false;
  function release(): Line[] {
    const zero = !hasSeven && held.find(({ moves }) => /^[1-6]*0[0-6]*$/.test(moves));
    if (!zero) return held.splice(0);
    throw new Problem(
      `Line ${zero.number} has a column 0 and no line has a 7, so the input seems to count from 0. ` +
        'Add 1 to every column, or mend that line.',
    );
  }
  try {
    for (;;) {
      const next = source.next();
      if (held.length > 0 && !(await Promise.race([next, sleep(PAUSE_MS)]))) yield* release();
      const read = await next;
      if (read.done) break;
      held.push(read.value);
      hasSeven ||= /^[1-7]*7[1-7]*$/.test(read.value.moves);
      if (hasSeven || held.length >= MOST_HELD) yield* release();
    }
    yield* release();
  } finally {
    // Not awaited: it would wait behind a read of a quiet pipe.
    void source.return?.();
  }
}
