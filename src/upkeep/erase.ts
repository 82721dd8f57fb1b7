import { erase } from '../records/filing.ts';
import type { Store } from '../store/store.ts';
import { transact } from '../store/transaction.ts';
import { schedule } from './job.ts';

const BATCH = 250;

/** Erases the records that an index lists. What one commit cannot hold is left to a job. */
export async function startErasing(
  store: Store,
  bucket: number,
  index: string,
  now: number,
): Promise<void> {
  const keys = await store.ranked(bucket, index, 0, BATCH);
  await transact(store, bucket, async (transaction) => {
    for (const key of keys) erase(transaction, key);
    if (keys.length === BATCH) schedule(transaction, { type: 'erase', subject: index }, now);
  });
}

export async function eraseAll(store: Store, bucket: number, index: string): Promise<void> {
  for (;;) {
    const keys = await store.ranked(bucket, index, 0, BATCH);
    if (keys.length === 0) return;
    await transact(store, bucket, async (transaction) => {
      for (const key of keys) erase(transaction, key);
    });
  }
}
