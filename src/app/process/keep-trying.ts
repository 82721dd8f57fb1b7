import { setTimeout as sleep } from 'node:timers/promises';

const LONGEST_PAUSE_MS = 5 * 60_000;

/** Repeats the task, ever more slowly, until it works. It never keeps the process alive. */
export async function keepTrying(
  task: () => Promise<void>,
  onFailure: (error: unknown) => void,
): Promise<void> {
  for (let pause = 2000; ; pause = Math.min(pause * 1.5, LONGEST_PAUSE_MS)) {
    try {
      return await task();
    } catch (error) {
      onFailure(error);
      await sleep(pause, undefined, { ref: false });
    }
  }
}
