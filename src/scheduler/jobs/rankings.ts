import { sleep } from '../../base/time.ts';
import { hasUndatedRating, withAwayMarked } from '../../records/idle.ts';
import { UnreadableDocument } from '../../store/document.ts';
import { transact } from '../../store/transaction.ts';
import { REBUILD_RANKINGS, schedule } from './job.ts';
import type { JobParts } from './parts.ts';

const AT_ONCE = 50;
const REBUILD_AGAIN_MS = 3_600_000;

interface Address {
  readonly bucket: number;
  readonly key: string;
}

/** Writes a record again, which ranks it as it stands now. Returns whether its rating had no date. */
export function rankAgain(
  { store, time, records }: JobParts,
  { bucket, key }: Address,
): Promise<boolean> {
  return transact(store, bucket, async (transaction) => {
    const record = await transaction.get(records.record, key);
    transaction.put(records.record, key, record && withAwayMarked(record, time.now()));
    return record !== undefined && hasUndatedRating(record);
  });
}

/**
 * The first release ranks by rating alone, and drops a rating's date. It may still be running
 * beside this one, so the rebuild repeats until it finds no record that has been written that way.
 */
export async function rebuildRankings(parts: JobParts, jobBucket: number): Promise<void> {
  const { store, time, log } = parts;
  const skipUnreadable = (error: unknown): false => {
    if (!(error instanceof UnreadableDocument)) throw error;
    log.error(error);
    return false;
  };
  const waiting = await findRecords(parts);
  let foundUndated = false;
  while (waiting.length > 0) {
    const batch = waiting.splice(-AT_ONCE).map((at) => rankAgain(parts, at).catch(skipUnreadable));
    if ((await Promise.all(batch)).includes(true)) foundUndated = true;
  }
  if (!foundUndated) return;
  await transact(store, jobBucket, async (transaction) =>
    schedule(transaction, REBUILD_RANKINGS, time.now() + REBUILD_AGAIN_MS),
  );
}

async function findRecords({ store, time, records }: JobParts): Promise<Address[]> {
  const found: Address[] = [];
  let seen = 0;
  for await (const { bucket, key } of store.documents()) {
    if (key.startsWith(`${records.record.prefix}:`)) found.push({ bucket, key });
    // Reading the embedded store never waits, so without this no click would be heard meanwhile.
    if (++seen % 1000 === 0) await sleep(time, 0);
  }
  return found;
}
