import { z } from 'zod';
import type { DocumentKind } from '../../store/document.ts';
import type { Transaction } from '../../store/transaction.ts';

const taskSchema = z.object({
  /** `enrol` starts to track a server, `census` prunes those that the bot has left, and `rank` rebuilds rankings. */
  type: z.enum(['forget', 'erase', 'enrol', 'census', 'rank']),
  /** A user, an index or a server. */
  subject: z.string(),
  /** The interaction that asked to be forgotten. Games made by later ones are spared. */
  askedIn: z.string().optional(),
});

export type Task = z.infer<typeof taskSchema>;

/** Work too big for one commit. Each task is safe to repeat, so a crash only means a second run. */
export const jobKind: DocumentKind<{ task: Task; at: number }> = {
  prefix: 'job',
  format: 2,
  schema: z.object({ task: taskSchema, at: z.number() }),
  wakeAt: ({ at }) => at,
};

export const PRUNE_SERVERS: Task = { type: 'census', subject: 'servers' };

export const REBUILD_RANKINGS: Task = { type: 'rank', subject: 'records' };

export function jobKey({ type, subject }: Task): string {
  return `job:${type}:${subject}`;
}

export function schedule(transaction: Transaction, task: Task, at: number): void {
  if (task.type !== 'enrol') transaction.isCleanUp = true;
  transaction.put(jobKind, jobKey(task), { task, at });
}
