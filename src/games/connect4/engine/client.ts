import { Worker } from 'node:worker_threads';
import type { Logger } from 'pino';
import { Refusal } from '../../../discord/interaction.ts';
import { packagePath } from '../../../package-path.ts';
import type { Hint, Level } from '../levels.ts';
import type { Verdict } from '../puzzle/verdict.ts';
import type { ColumnValues, Review } from '../review/analysis.ts';
import type { Cell } from '../rules.ts';
import type { Results, Task } from './tasks.ts';

/** Two queues, so that waiting reviews never take the room of a move. */
export const QUEUE_LIMITS = { moves: 500, reviews: 30 } as const;
const REMEMBERED_REVIEWS = 32;
/** Far longer than any task takes, so a worker that passes it is stuck. */
const STUCK_MS = 60_000;

/** The queue is full or the worker died. Asking again later may work. */
export class EngineUnavailable extends Refusal {
  constructor(reason: string) {
    super('trouble.engineBusy');
    this.message = reason;
  }
}

interface Job {
  readonly task: Task;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

function startWorker(): Worker {
  return new Worker(packagePath('dist/src/games/connect4/engine/worker.js'));
}

/** Hands the engine's work to one worker, which starts only when it is first needed. */
export class EngineClient {
  private readonly queues: Record<keyof typeof QUEUE_LIMITS, Job[]> = { moves: [], reviews: [] };
  private readonly recent = new Map<string, Review>();
  private worker: Worker | undefined;
  private running: { readonly job: Job; readonly watchdog: NodeJS.Timeout } | undefined;

  constructor(
    private readonly log: Logger,
    private readonly start = startWorker,
  ) {}

  get queueLength(): number {
    return this.queues.moves.length + this.queues.reviews.length + (this.running ? 1 : 0);
  }

  chooseMove(moves: string, level: Level): Promise<number> {
    return this.ask('moves', { name: 'move', moves, level });
  }

  hint(moves: string): Promise<Hint> {
    return this.ask('moves', { name: 'hint', moves });
  }

  /** Remembers the latest few, since stepping through a review asks for it again at each page. */
  async review(moves: string): Promise<Review> {
    const review = this.recent.get(moves) ?? (await this.ask('reviews', { name: 'review', moves }));
    this.recent.set(moves, review);
    for (const old of [...this.recent.keys()].slice(0, -REMEMBERED_REVIEWS))
      this.recent.delete(old);
    return review;
  }

  columnValues(moves: string): Promise<ColumnValues> {
    return this.ask('reviews', { name: 'columns', moves });
  }

  picture(moves: string, marks: readonly Cell[]): Promise<Uint8Array> {
    return this.ask('reviews', { name: 'picture', moves, marks });
  }

  judgePuzzleMove(moves: string, column: number, winIn: number): Promise<Verdict> {
    return this.ask('moves', { name: 'judge', moves, column, winIn });
  }

  async close(): Promise<void> {
    for (const job of Object.values(this.queues).flatMap((queue) => queue.splice(0))) {
      job.reject(new EngineUnavailable('The engine is closing'));
    }
    await this.worker?.terminate();
  }

  private ask<Name extends Task['name']>(
    queue: keyof typeof QUEUE_LIMITS,
    task: Task & { name: Name },
  ): Promise<Results[Name]> {
    return new Promise((resolve, reject) => {
      if (this.queues[queue].length >= QUEUE_LIMITS[queue]) {
        throw new EngineUnavailable(`The engine's queue of ${queue} is full`);
      }
      this.queues[queue].push({ task, resolve, reject });
      this.runNext();
    });
  }

  private runNext(): void {
    if (this.running) return;
    const job = this.queues.moves.shift() ?? this.queues.reviews.shift();
    if (!job) return;
    this.worker ??= this.listenTo(this.start());
    const watchdog = setTimeout(() => void this.worker?.terminate(), STUCK_MS);
    this.running = { job, watchdog };
    this.worker.postMessage(job.task);
  }

  private listenTo(worker: Worker): Worker {
    return worker
      .on('message', (result: unknown) => this.finish((job) => job.resolve(result)))
      .on('error', (error) => this.log.error(error, "The engine's worker failed"))
      .on('exit', () => {
        this.worker = undefined;
        this.finish((job) => job.reject(new EngineUnavailable("The engine's worker ended")));
      });
  }

  private finish(settle: (job: Job) => void): void {
    if (this.running) {
      clearTimeout(this.running.watchdog);
      settle(this.running.job);
    }
    this.running = undefined;
    this.runNext();
  }
}
