import { z } from 'zod';
import type { DocumentKind } from '../../store/document.ts';
import type { Transaction } from '../../store/transaction.ts';

const taskSchema = z.object({
  /** `rank` rebuilds the rankings. */
  type: z.enum(['forget', 'erase', 'trackServer', 'pruneServers', 'rank']),
  /** A user, an index or a server. */
  subject: z.string(),
  /** The interaction that asked to be forgotten. Games made by later ones are spared. */
  askedIn: z.string().optional(),
});

export type Task = z.infer<typeof taskSchema>;

const OLD_NAMES: Record<string, string> = { enrol: 'trackServer', census: 'pruneServers' };

/** Work too big for one commit. Each task is safe to repeat, so a crash only means a second run. */
export const jobKind: DocumentKind<{ task: Task; at: number }> = {
  prefix: 'job',
  format: 3,
  upgrade(from, value) {
    const job = value as { task: { type: string } };
    const type = from === 2 && OLD_NAMES[job.task.type];
    return type ? { ...job, task: { ...job.task, type } } : job;
  },
  schema: z.object({ task: taskSchema, at: z.number() }),
  wakeAt: ({ at }) => at,
};

export const PRUNE_SERVERS: Task = { type: 'pruneServers', subject: 'servers' };

export const REBUILD_RANKINGS: Task = { type: 'rank', subject: 'records' };

export function jobKey({ type, subject }: Task): string {
  return `job:${type}:${subject}`;
}

export function schedule(transaction: Transaction, task: Task, at: number): void {
  if (task.type !== 'trackServer') transaction.isCleanUp = true;
  transaction.put(jobKind, jobKey(task), { task, at });
}
