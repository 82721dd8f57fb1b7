import { Worker } from 'node:worker_threads';
import type { Logger } from 'pino';
import { packagePath } from '../../../base/package-path.ts';
import { Refusal } from '../../../discord/interaction.ts';
import type { ColumnResults } from '../analysis/results.ts';
import type { Hint, Level } from '../levels.ts';
import type { Verdict } from '../puzzle/verdict.ts';
import type { ColumnValues, Explanation, Mistake, Review } from '../review/analysis.ts';
import { type Judgement, judgementOf } from '../review/judgement.ts';
import type { Judging } from '../review/mistakes.ts';
import type { LostGame, Story } from '../review/story.ts';
import { type Cell, COLUMNS } from '../rules.ts';
import type { Results, Task } from './tasks.ts';

/** Most urgent first. Waiting reviews never take the room of a move, or of an open review's page. */
export const QUEUE_LIMITS = {
  moves: 500,
  pages: 200,
  reviews: 30,
  analyses: 30,
  judgements: 30,
} as const;
/** How many of the latest answers are kept. Each is more than its queue holds. */
const REMEMBERED = { pages: 256, reviews: 32, analyses: 256, judgements: 32 } as const;
/** Far more than a hard position takes. This ends a search that has stopped getting further. */
const MOST_SLICES = 300;
/** These slices are far shorter, and a whole game takes many. */
const MOST_JUDGING_SLICES = 30_000;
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
  // Left alone, V8 keeps 16 MB for the worker's short-lived objects, which a 256 MB host needs.
  return new Worker(packagePath('dist/src/games/connect4/worker/worker.js'), {
    resourceLimits: { maxYoungGenerationSizeMb: 3 },
  });
}

/** Hands the engine's work to one worker, which starts only when it is first needed. */
export class EngineClient {
  /** Served in this order. */
  private readonly queues: Record<keyof typeof QUEUE_LIMITS, Job[]> = {
    moves: [],
    pages: [],
    reviews: [],
    analyses: [],
    judgements: [],
  };
  private readonly recent: Record<keyof typeof REMEMBERED, Map<string, Promise<unknown>>> = {
    pages: new Map(),
    reviews: new Map(),
    analyses: new Map(),
    judgements: new Map(),
  };
  private isClosed = false;
  private worker: Worker | undefined;
  private running: { readonly job: Job; readonly watchdog: NodeJS.Timeout } | undefined;

  constructor(
    private readonly log: Logger,
    private readonly start = startWorker,
  ) {}

  get queueLength(): number {
    return Object.values(this.queues).flat().length + (this.running ? 1 : 0);
  }

  chooseMove(moves: string, level: Level): Promise<number> {
    return this.ask('moves', { name: 'move', moves, level });
  }

  hint(moves: string): Promise<Hint> {
    return this.ask('moves', { name: 'hint', moves });
  }

  /** The first `given` moves are not judged. */
  review(moves: string, given = 0): Promise<Review> {
    return this.askOnce('reviews', { name: 'review', moves, given });
  }

  /** The review's mistakes without their explanations, found in slices behind all other work. */
  judgeGame(moves: string, given = 0): Promise<Judgement> {
    return this.once('judgements', `${given}:${moves}`, async () => {
      let from: Judging = { move: moves.length, mistakes: [] };
      for (let slice = 0; slice < MOST_JUDGING_SLICES && !this.isClosed; slice++) {
        if (from.move <= given) return judgementOf(from.mistakes);
        from = await this.ask('judgements', { name: 'mistakes', moves, given, from });
      }
      throw new EngineUnavailable('The judging of a game was given up');
    });
  }

  columnValues(moves: string): Promise<ColumnValues> {
    return this.askOnce('pages', { name: 'columns', moves });
  }

  /** Exact scores can take seconds, so they are found in slices, and all other work goes between. */
  columnResults(moves: string): Promise<ColumnResults> {
    return this.once('analyses', moves, async () => {
      let known: ColumnResults = [];
      for (let slice = 0; slice < MOST_SLICES && !this.isClosed; slice++) {
        known = await this.ask('analyses', { name: 'results', moves, known });
        if (known.length === COLUMNS) return known;
      }
      throw new EngineUnavailable('An analysis was given up');
    });
  }

  /** The last of `moves` is the mistake. */
  explain(moves: string, mistake: Mistake): Promise<Explanation> {
    return this.inSlices({ name: 'explain', moves, mistake });
  }

  story(game: LostGame): Promise<Story> {
    return this.inSlices({ name: 'story', ...game });
  }

  picture(moves: string, marks: readonly Cell[], hasCross = true): Promise<Uint8Array> {
    return this.askOnce('pages', { name: 'picture', moves, marks, hasCross });
  }

  judgePuzzleMove(moves: string, column: number, winIn: number): Promise<Verdict> {
    return this.ask('moves', { name: 'judge', moves, column, winIn });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    for (const job of Object.values(this.queues).flatMap((queue) => queue.splice(0))) {
      job.reject(new EngineUnavailable('The engine is closing'));
    }
    await this.worker?.terminate();
  }

  private askOnce<Name extends Task['name']>(
    queue: keyof typeof REMEMBERED,
    task: Task & { name: Name },
  ): Promise<Results[Name]> {
    return this.once(queue, JSON.stringify(task), () => this.ask<Name>(queue, task));
  }

  /** Asks until there is an answer, so that moves go between the slices. */
  private inSlices<Name extends 'explain' | 'story'>(
    task: Task & { name: Name },
  ): Promise<NonNullable<Results[Name]>> {
    return this.once('pages', JSON.stringify(task), async () => {
      for (let slice = 0; slice < MOST_SLICES && !this.isClosed; slice++) {
        const answer = await this.ask<Name>('pages', task);
        if (answer) return answer;
      }
      throw new EngineUnavailable('An explanation was given up');
    });
  }

  /** All who ask the same share one answer, whether it is ready or still awaited. */
  private once<T>(queue: keyof typeof REMEMBERED, key: string, work: () => Promise<T>): Promise<T> {
    const recent = this.recent[queue];
    let answer = recent.get(key) as Promise<T> | undefined;
    if (!answer) {
      answer = work();
      answer.then(
        () => {
          for (const old of [...recent.keys()].slice(0, -REMEMBERED[queue])) recent.delete(old);
        },
        () => recent.delete(key),
      );
    }
    // A map keeps the order of insertion, so this makes it the last to be dropped.
    recent.delete(key);
    recent.set(key, answer);
    return answer;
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
    const job = Object.values(this.queues)
      .find((queue) => queue.length > 0)
      ?.shift();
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
