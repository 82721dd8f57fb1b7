import { decode, kindOf } from '../../store/document.ts';
import type { Store, StoredDocument } from '../../store/store.ts';
import type { Transaction } from '../../store/transaction.ts';
import { isBackedUp, kinds } from '../documents.ts';

export const HEADER = { fours: 'export', version: 1 } as const;
const HEADER_LINE = `${JSON.stringify(HEADER)}\n`;

/** A header, a line for each document, and a last line whose count shows that none is missing. */
export async function* exportLines(
  store: Store,
  onDocument: (count: number) => void,
): AsyncIterable<string> {
  let count = 0;
  for await (const stored of store.documents({ isSnapshot: true })) {
    if (!isBackedUp(stored.key)) continue;
    // Not sooner, so that a store out of reach leaves no output at all.
    if (count === 0) yield HEADER_LINE;
    yield `${asAscii(JSON.stringify(lineOf(stored)))}\n`;
    onDocument(++count);
  }
  if (count === 0) yield HEADER_LINE;
  yield `${JSON.stringify({ end: count })}\n`;
}

/** Writes a document with all that follows from it. */
export type Restore = (transaction: Transaction) => Promise<void> | void;

/** Throws unless the document is valid, under its right key and in its right bucket. */
export function restorerOf({ bucket, key, text }: StoredDocument): Restore {
  const kind = kindOf(kinds, key);
  const value = decode(kind, key, text);
  if (kind.isLeftOutOfBackups || kind.belongsAt?.(key, bucket, value) === false) {
    throw new Error(`${key} is not a key for this document in bucket ${bucket}`);
  }
  return (transaction) => {
    transaction.put(kind, key, value);
    return kind.afterImport?.(transaction, key, value);
  };
}

/** An unreadable document is carried as its bare text, so that it is not lost either. */
function lineOf(stored: StoredDocument): object {
  const { bucket, key, text } = stored;
  try {
    restorerOf(stored);
    return { bucket, key, document: JSON.parse(text) as unknown };
  } catch {
    return { bucket, key, unreadable: text };
  }
}

/** Windows shells re-encode what they redirect, and only ASCII survives every one of them. */
function asAscii(json: string): string {
  return json.replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
