import { constants } from 'node:os';
import type { Defer } from '../../test/support/scratch.ts';

/** Runs what `work` defers, last first, however it ends: Ctrl+C included. */
export async function withCleanUp<T>(work: (defer: Defer) => Promise<T>): Promise<T> {
  const steps: Parameters<Defer>[0][] = [];
  const runSteps = async () => {
    for (let step = steps.pop(); step; step = steps.pop()) await step();
  };
  let cleaning: Promise<void> | undefined;
  const cleanUp = () => {
    cleaning ??= runSteps();
    return cleaning;
  };
  const interrupt = (signal: NodeJS.Signals) => {
    void cleanUp().finally(() => process.exit(128 + constants.signals[signal]));
  };
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  try {
    return await work((step) => void steps.push(step));
  } finally {
    await cleanUp();
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  }
}
