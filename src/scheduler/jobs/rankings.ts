import { sleep } from '../../base/time.ts';
import { withAwayMarked } from '../../records/idle.ts';
import { UnreadableDocument } from '../../store/document.ts';
import { transact } from '../../store/transaction.ts';
import type { JobParts } from './parts.ts';

const AT_ONCE = 50;

interface Address {
  readonly bucket: number;
  readonly key: string;
}

/** Writes a record again, which ranks it as it stands now. */
export function rankAgain(
  { store, time, records }: JobParts,
  { bucket, key }: Address,
): Promise<void> {
  return transact(store, bucket, async (transaction) => {
    const record = await transaction.get(records.record, key);
    transaction.put(records.record, key, record && withAwayMarked(record, time.now()));
  });
}

/**
 * The first release ranked by rating alone, so a store that it wrote needs this once. An import
 * does not, since it ranks each record as it writes it.
 */
export async function rebuildRankings(parts: JobParts): Promise<void> {
  const skipUnreadable = (error: unknown): void => {
    if (!(error instanceof UnreadableDocument)) throw error;
    parts.log.error(error);
  };
  const waiting = await findRecords(parts);
  while (waiting.length > 0) {
    const batch = waiting.splice(-AT_ONCE);
    await Promise.all(batch.map((at) => rankAgain(parts, at).catch(skipUnreadable)));
  }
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
