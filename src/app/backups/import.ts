import { ZodError, z } from 'zod';
import { Presence } from '../../scheduler/presence.ts';
import { DraftWriter } from '../../store/draft-writer.ts';
import { BUCKETS, type Draft, type Store } from '../../store/store.ts';
import { Transaction } from '../../store/transaction.ts';
import { isBackedUp, kinds } from '../documents.ts';
import { HEADER, type Restore, restorerOf } from './export.ts';

const ROUTINE_JOB = /^job:\w+:(servers|records)$/;
/** How much of the file is in memory at once. */
const GROUP_CHARACTERS = 500_000;

const headerSchema = z.object({ fours: z.literal(HEADER.fours), version: z.int() });
const endSchema = z.object({ end: z.int() });
const lineSchema = z.object({
  bucket: z
    .int()
    .min(0)
    .max(BUCKETS - 1),
  key: z.string().min(1).max(200),
  document: z.looseObject({}).optional(),
  unreadable: z.string().optional(),
});

/** What is wrong with a backup, and on which line. */
export class BadBackup extends Error {}

/** The store has data, and the import was not told to replace it. */
export class StoreInUse extends Error {}

export interface Entry {
  readonly bucket: number;
  /** The length of its line. */
  readonly size: number;
  readonly restore: Restore;
}

/** Checks each line as it comes, and at the end that the file is whole. */
export async function* readBackup(lines: AsyncIterable<string>): AsyncIterable<Entry> {
  let [number, documents] = [0, 0];
  let part: 'header' | 'documents' | 'done' = 'header';
  for await (const line of lines) {
    number++;
    // `npm start` prints two lines like these before the export's own, unless told to be silent.
    if (line.trim() === '' || (part === 'header' && line.startsWith('> '))) continue;
    try {
      const json: unknown = JSON.parse(line);
      if (part === 'done') throw new Error('there is more after the last line of the export');
      const end = endSchema.safeParse(json).data?.end;
      if (part === 'header') {
        checkHeader(json);
        part = 'documents';
      } else if (end === undefined) {
        yield { ...entryOf(json), size: line.length };
        documents++;
      } else if (end === documents) {
        part = 'done';
      } else {
        throw new Error(`the export had ${end} documents, but the file has ${documents}`);
      }
    } catch (error) {
      throw new BadBackup(`line ${number}: ${causeOf(error)}`);
    }
  }
  if (part === 'header') throw new BadBackup('it is empty');
  if (part !== 'done')
    throw new BadBackup(`line ${number}: the file ends here, but the export went on`);
}

/** Leaves the store as it was, or holding all of the entries. `onWritten` hears how many so far. */
export async function restore(
  store: Store,
  entries: AsyncIterable<Entry>,
  { mayReplace = false, onWritten = (_count: number): void => {} } = {},
): Promise<void> {
  const refuseData = async (): Promise<void> => {
    if (!mayReplace && (await hasData(store))) throw new StoreInUse();
  };
  await refuseData();
  const fill = async (draft: Draft): Promise<void> => {
    const writer = new DraftWriter(draft);
    if (!mayReplace) await writer.write(await changesFor(draft, await ownNotes(store)));
    let written = 0;
    for await (const group of inGroups(entries)) {
      await writer.write(await changesFor(draft, group), (share) =>
        onWritten(written + Math.floor(share * group.length)),
      );
      written += group.length;
    }
    // A resting bot would take up to an hour to notice the imported deadlines.
    await new Presence(draft).sign();
  };
  // A bot may have begun a game meanwhile.
  await store.replace(fill, refuseData);
}

async function* inGroups(entries: AsyncIterable<Entry>): AsyncIterable<Entry[]> {
  let group: Entry[] = [];
  let size = 0;
  for await (const entry of entries) {
    group.push(entry);
    size += entry.size;
    if (size < GROUP_CHARACTERS) continue;
    yield group;
    [group, size] = [[], 0];
  }
  yield group;
}

/** A transaction for each bucket, not yet committed. */
function changesFor(draft: Draft, entries: readonly Entry[]): Promise<Transaction[]> {
  const changes = [...new Set(entries.map(({ bucket }) => bucket))].map(async (bucket) => {
    const own = entries.filter((entry) => entry.bucket === bucket);
    // A rehearsal on an empty store tells which seats and claims to read, in one round trip.
    const rehearsal = new Transaction({ read: async () => [] }, bucket);
    for (const entry of own) await entry.restore(rehearsal);
    if (rehearsal.expect.size === 0) return rehearsal;
    const transaction = new Transaction(draft, bucket);
    await transaction.load([...rehearsal.expect.keys()]);
    for (const entry of own) await entry.restore(transaction);
    return transaction;
  });
  return Promise.all(changes);
}

/** What a store without data holds, such as its owner. */
async function ownNotes(store: Store): Promise<Entry[]> {
  const notes: Entry[] = [];
  for await (const stored of store.documents()) {
    const { bucket, key, text } = stored;
    if (isData(key)) continue;
    // A job needs its wake as well.
    const write = isBackedUp(key) ? restorerOf(stored) : asBareText(key, text);
    notes.push({ bucket, size: text.length, restore: write });
  }
  return notes;
}

/** A bot that has only been started leaves nothing that counts. */
export async function hasData(store: Store): Promise<boolean> {
  for await (const { key } of store.documents()) {
    if (isData(key)) return true;
  }
  return false;
}

function isData(key: string): boolean {
  return isBackedUp(key) && !ROUTINE_JOB.test(key);
}

function checkHeader(json: unknown): void {
  const header = headerSchema.safeParse(json).data;
  if (!header) throw new Error('this is not the first line of an export from Fours');
  if (header.version > HEADER.version) throw new Error('a newer Fours wrote this, so update first');
}

function entryOf(json: unknown): Omit<Entry, 'size'> {
  const { bucket, key, document, unreadable } = lineSchema.parse(json);
  if (unreadable !== undefined) return { bucket, restore: asBareText(key, unreadable) };
  return { bucket, restore: restorerOf({ bucket, key, text: JSON.stringify(document ?? {}) }) };
}

function asBareText(key: string, text: string): Restore {
  const listings = kinds.find(({ prefix }) => key.startsWith(`${prefix}:`))?.listings?.(key) ?? [];
  return (transaction) => {
    transaction.documents.set(key, text);
    // So that `/forget-me` and `/reset` still find it.
    for (const { ranking, member } of listings)
      if (member === key) transaction.rank(ranking, key, 0);
  };
}

function causeOf(error: unknown): string {
  if (error instanceof SyntaxError) return 'this is not valid JSON';
  if (error instanceof ZodError) {
    return error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; ');
  }
  if (!(error instanceof Error)) return String(error);
  return error.cause ? `${error.message} (${causeOf(error.cause)})` : error.message;
}
