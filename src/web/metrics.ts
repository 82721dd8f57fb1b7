import { Counter, collectDefaultMetrics, Gauge, Histogram, register } from 'prom-client';
import type { Meter } from '../base/meter.ts';

const MOST_OVERDUE_COUNTED = 1000;

export interface Gauges {
  /** NaN while the store is away. */
  overdueWakes(): number;
  engineQueue(): number;
}

export const CONTENT_TYPE = register.contentType;

export function readMetrics(): Promise<string> {
  return register.metrics();
}

export function createMeter(gauges: Gauges): Meter {
  // The register is the whole process's, and refuses a name that an earlier bot has put in it.
  register.clear();
  collectDefaultMetrics();
  const answers = new Histogram({
    name: 'fours_answer_seconds',
    help: 'From hearing an interaction until Discord took its first answer',
    buckets: [0.05, 0.1, 0.15, 0.25, 0.5, 1, 1.5, 2, 3],
  });
  const actions = new Counter({
    name: 'fours_actions_total',
    help: 'Commands and clicks, by outcome',
    labelNames: ['outcome'],
  });
  const storeErrors = new Counter({
    name: 'fours_store_errors_total',
    help: 'Actions and sweeps that the store failed',
  });
  const discordErrors = new Counter({
    name: 'fours_discord_errors_total',
    help: "Requests about messages that failed, by Discord's code",
    labelNames: ['code'],
  });
  new Gauge({
    name: 'fours_overdue_deadlines',
    help: 'Deadlines and other wakes over 2 s late, counted up to 1000',
    collect() {
      this.set(Math.min(gauges.overdueWakes(), MOST_OVERDUE_COUNTED));
    },
  });
  new Gauge({
    name: 'fours_engine_queue_length',
    help: 'Moves, hints and reviews that are running or waiting',
    collect() {
      this.set(gauges.engineQueue());
    },
  });
  return {
    answered: (ms) => answers.observe(ms / 1000),
    acted: (outcome) => actions.inc({ outcome }),
    storeFailed: () => storeErrors.inc(),
    discordFailed: (code) => discordErrors.inc({ code }),
  };
}
