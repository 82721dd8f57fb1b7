import type { Logger } from 'pino';
import type { Clock } from '../play/clock.ts';
import { CENSUS, jobKey, jobSchema, schedule, type Task } from '../play/job.ts';
import { fileServer } from '../records/servers.ts';
import type { Store } from '../store/store.ts';
import { transact } from '../store/transaction.ts';
import { takeCensus } from './census.ts';
import { eraseListed } from './erase.ts';
import { forget } from './forget.ts';

const CENSUS_EVERY_MS = 24 * 3_600_000;
/** A job that has not finished by then is run again, by any process. */
const LEASE_MS = { forget: 10_000, erase: 10_000, enrol: 60_000, census: 30 * 60_000 } as const;

/** Jobs can be slow, and must leave the sweeper's hands free for deadlines. */
const MAX_RUNNING = 20;
const PUT_OFF_MS = 1000;

export interface JobParts {
  readonly store: Store;
  readonly clock: Clock;
  readonly log: Logger;
  /** The ids of all the servers that the bot is in, or a rejection. Never a part of them. */
  listServers(): Promise<ReadonlySet<string>>;
  isInServer(guildId: string): Promise<boolean>;
}

export class JobRunner {
  private running = 0;

  constructor(private readonly parts: JobParts) {}

  /** Plans the first census. Each then plans the next. */
  async begin(): Promise<void> {
    const { store, clock } = this.parts;
    await transact(store, 0, async (transaction) => {
      if (await transaction.get(jobKey(CENSUS), jobSchema)) return;
      schedule(transaction, CENSUS, clock.now() + CENSUS_EVERY_MS);
    });
  }

  async wake(bucket: number, key: string): Promise<void> {
    const { store, clock } = this.parts;
    if (this.running >= MAX_RUNNING) {
      return transact(store, bucket, async (transaction) =>
        transaction.wake(key, clock.now() + PUT_OFF_MS),
      );
    }
    this.running++;
    try {
      await this.leaseAndRun(bucket, key);
    } finally {
      this.running--;
    }
  }

  private async leaseAndRun(bucket: number, key: string): Promise<void> {
    const { store, clock } = this.parts;
    const leased = await transact(store, bucket, async (transaction) => {
      const job = await transaction.get(key, jobSchema);
      if (!job || job.at > clock.now()) {
        transaction.wake(key, job?.at);
        return undefined;
      }
      const at = clock.now() + LEASE_MS[job.task.type];
      schedule(transaction, job.task, at);
      return { ...job, at };
    });
    if (!leased) return;
    await this.run(bucket, leased.task);
    await transact(store, bucket, async (transaction) => {
      // If it was asked for again meanwhile, it runs again.
      if ((await transaction.get(key, jobSchema))?.at !== leased.at) return;
      transaction.delete(key);
      transaction.wake(key, undefined);
      if (leased.task.type === 'census')
        schedule(transaction, CENSUS, clock.now() + CENSUS_EVERY_MS);
    });
  }

  private async run(bucket: number, { type, subject }: Task): Promise<void> {
    const { store, clock, log } = this.parts;
    if (type === 'forget') return forget(store, clock, subject);
    if (type === 'erase') return eraseListed(store, bucket, subject, clock.now());
    if (type === 'enrol') {
      if (!(await this.parts.isInServer(subject))) return;
      return transact(store, bucket, async (transaction) => fileServer(transaction, subject, {}));
    }
    const present = await this.parts.listServers();
    return takeCensus(store, present, clock.now(), (error) => log.error(error));
  }
}
