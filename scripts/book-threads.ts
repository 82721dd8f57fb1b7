import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { createTable } from '../src/games/connect4/engine/solver.ts';
import { buildKernel } from './build-kernel.js';

const RUN = 50;

/** Solves the positions in order, on threads that share one table. */
export async function solveOnThreads(
  positions: readonly string[],
  { threads, megabytes }: { threads: number; megabytes: number },
  solved: (moves: string, score: number) => void,
): Promise<void> {
  await buildKernel({ isShared: true });
  const table = createTable(megabytes, true);
  // Each thread takes a run of neighbours, or two would often prove the same thing at once.
  const runs = Array.from({ length: Math.ceil(positions.length / RUN) }, (_, index) =>
    positions.slice(index * RUN, (index + 1) * RUN),
  ).values();

  const work = async (): Promise<void> => {
    const worker = new Worker(new URL('./book-worker.js', import.meta.url), { workerData: table });
    for (const run of runs) {
      worker.postMessage(run);
      const [results] = (await once(worker, 'message')) as [[string, number][]];
      for (const [moves, score] of results) solved(moves, score);
    }
    await worker.terminate();
  };
  await Promise.all(Array.from({ length: threads }, work));
}
