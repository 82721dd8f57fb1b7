import { indexes } from '../../records/keys.ts';
import { kindOf } from '../../store/document.ts';
import { ALL } from '../../store/store.ts';
import { transact } from '../../store/transaction.ts';
import { schedule } from './job.ts';
import type { JobParts } from './parts.ts';

const BATCH = 250;

/** Erases what one commit can hold of the documents that an index lists. A job does any rest. */
export async function eraseListed(
  { store, kinds, time }: Pick<JobParts, 'store' | 'kinds' | 'time'>,
  bucket: number,
  index: string,
): Promise<void> {
  const keys = await store.ranked(bucket, index, 0, BATCH);
  await transact(store, bucket, async (transaction) => {
    await transaction.load(keys);
    for (const key of keys) await transaction.erase(kindOf(kinds, key), key);
    if (keys.length === BATCH) schedule(transaction, { type: 'erase', subject: index }, time.now());
  });
}

/** Erases one person's own documents among those that an index lists. */
export async function eraseOwn(
  { store, kinds }: Pick<JobParts, 'store' | 'kinds'>,
  bucket: number,
  index: string,
  userId: string,
): Promise<void> {
  const isInIndex = (key: string): boolean =>
    (kindOf(kinds, key).listings?.(key) ?? []).some(({ ranking }) => ranking === index);
  // Another player's document may name them too, as a history names opponents. That one stays.
  const isTheirs = (key: string): boolean => key.split(':').includes(userId);
  const naming = await store.ranked(bucket, indexes.ofPerson(userId), 0, ALL);
  const keys = naming.filter((key) => isTheirs(key) && isInIndex(key));
  await transact(store, bucket, async (transaction) => {
    await transaction.load(keys);
    for (const key of keys) await transaction.erase(kindOf(kinds, key), key);
  });
}
