import { DAY_MS } from '../../base/days.ts';
import { outlasts } from '../../base/time.ts';
import type { Due } from '../../store/store.ts';
import { type Transaction, transact } from '../../store/transaction.ts';
import { storeNoteKind } from '../store-notes.ts';
import { eraseListed } from './erase.ts';
import { forget } from './forget.ts';
import { jobKey, jobKind, PRUNE_SERVERS, REBUILD_RANKINGS, schedule, type Task } from './job.ts';
import type { JobParts } from './parts.ts';
import { rebuildRankings } from './rankings.ts';
import { pruneServers, trackIfMember } from './servers.ts';

const PRUNE_EVERY_MS = DAY_MS;
/** A job whose process has not renewed its lease by then is run again, by any process. */
const LEASE_MS = 10_000;
const RENEW_EVERY_MS = 3000;
/** Any more stay due, for a later sweep. */
const MAX_RUNNING = 20;
const RANKINGS_NOTE = 'shard:rankings';

export class JobRunner {
  private running = 0;

  constructor(private readonly parts: JobParts) {}

  /** Plans the first run of the two routine jobs. Each run then plans the next, if one is needed. */
  async begin(): Promise<void> {
    const { store, time } = this.parts;
    await transact(store, 0, async (transaction) => {
      if (!(await transaction.get(storeNoteKind, RANKINGS_NOTE))) {
        transaction.put(storeNoteKind, RANKINGS_NOTE, {});
        schedule(transaction, REBUILD_RANKINGS, time.now());
      }
      if (await transaction.get(jobKind, jobKey(PRUNE_SERVERS))) return;
      schedule(transaction, PRUNE_SERVERS, time.now() + PRUNE_EVERY_MS);
    });
  }

  async wake({ bucket, key }: Due): Promise<void> {
    if (this.running >= MAX_RUNNING) return;
    this.running++;
    try {
      await this.leaseAndRun(bucket, key);
    } finally {
      this.running--;
    }
  }

  private async leaseAndRun(bucket: number, key: string): Promise<void> {
    const { store, time } = this.parts;
    const leased = await transact(store, bucket, async (transaction) => {
      const job = await transaction.get(jobKind, key);
      if (!job || job.at > time.now()) {
        transaction.wake(key, job?.at);
        return undefined;
      }
      if (key !== jobKey(job.task)) {
        // A migration has renamed its type, and so its key.
        transaction.delete(jobKind, key);
        schedule(transaction, job.task, job.at);
        return undefined;
      }
      // It takes a moment and may as well run twice, so it gets a lease only if it drags on.
      if (job.task.type === 'trackServer') return job;
      const at = time.now() + LEASE_MS;
      schedule(transaction, job.task, at);
      return { ...job, at };
    });
    if (!leased) return;
    // If it was asked for again meanwhile, it is no longer ours, and runs again.
    const ifOurs = (change: (transaction: Transaction) => void): Promise<boolean> =>
      transact(store, bucket, async (transaction) => {
        const isOurs = (await transaction.get(jobKind, key))?.at === leased.at;
        if (isOurs) change(transaction);
        return isOurs;
      });
    const work = this.run(bucket, leased.task);
    while (await outlasts(work, time, RENEW_EVERY_MS)) {
      const at = time.now() + LEASE_MS;
      const renewal = ifOurs((transaction) => schedule(transaction, leased.task, at));
      if (await renewal.catch(() => false)) leased.at = at;
    }
    await ifOurs((transaction) => {
      transaction.delete(jobKind, key);
      if (leased.task.type === 'pruneServers')
        schedule(transaction, PRUNE_SERVERS, time.now() + PRUNE_EVERY_MS);
    });
  }

  private run(bucket: number, task: Task): Promise<void> {
    if (task.type === 'forget') return forget(this.parts, task);
    if (task.type === 'erase') return eraseListed(this.parts, bucket, task.subject);
    if (task.type === 'trackServer') return trackIfMember(this.parts, bucket, task.subject);
    if (task.type === 'rank') return rebuildRankings(this.parts);
    return pruneServers(this.parts);
  }
}
