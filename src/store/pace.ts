const BYTES = { least: 16_000, most: 1_000_000 } as const;
/** Well within Redis's timeout, and short enough that a bot on the same line gets its turn. */
const STEP_MS = 400;

/** How much to move in one step of a long transfer, going by how long the last step took. */
export class Pace {
  bytes: number = BYTES.least;

  async step<T>(bytes: number, move: () => Promise<T>): Promise<T> {
    const start = performance.now();
    const result = await move();
    const tookMs = performance.now() - start;
    const fitting = (bytes * STEP_MS) / tookMs;
    // A small step is mostly latency, so it is no reason to slow down unless it ran over.
    const next = tookMs > STEP_MS ? fitting : Math.max(this.bytes, Math.min(fitting, 2 * bytes));
    this.bytes = Math.min(Math.max(next, BYTES.least), BYTES.most);
    return result;
  }
}
