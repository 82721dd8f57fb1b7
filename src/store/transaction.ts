import { type DocumentKind, decode, encode, type Listing, UnreadableDocument } from './document.ts';
import type { Rank, Store } from './store.ts';

const MAX_CONFLICTS = 20;

/** Others kept writing first. Nothing was written, and the store itself is fine. */
export class TooManyConflicts extends Error {}

/** Gathers reads and writes into one commit, which holds only if all that was read still stands. */
export class Transaction {
  readonly expect = new Map<string, string | undefined>();
  readonly documents = new Map<string, string | undefined>();
  readonly wakes = new Map<string, number | undefined>();
  readonly ranks: Rank[] = [];
  /** Set for a step towards removing data, which even a full Redis takes. */
  isCleanUp = false;
  /** The unreadable documents that were passed over. */
  readonly skipped: unknown[] = [];
  private readonly values = new Map<string, object | undefined>();

  constructor(
    private readonly store: Pick<Store, 'read'>,
    readonly bucket: number,
  ) {}

  /** Sees this transaction's own writes, and returns the same object each time. */
  async get<T extends object>(kind: DocumentKind<T>, key: string): Promise<T | undefined> {
    if (!this.values.has(key) && !this.expect.has(key)) await this.load([key]);
    if (!this.values.has(key)) {
      const text = this.expect.get(key);
      this.values.set(key, text === undefined ? undefined : decode(kind, key, text));
    }
    return this.values.get(key) as T | undefined;
  }

  /** For a list, which one unreadable document must not spoil: that one reads as absent. */
  async getAll<T extends object>(
    kind: DocumentKind<T>,
    keys: readonly string[],
  ): Promise<(T | undefined)[]> {
    await this.load(keys);
    const skip = (error: unknown): undefined => void this.skipped.push(error);
    return Promise.all(keys.map((key) => this.get(kind, key).catch(skip)));
  }

  /** Reads many documents in one round trip, for `get` to find. */
  async load(wanted: readonly string[]): Promise<void> {
    const keys = wanted.filter((key) => !this.values.has(key) && !this.expect.has(key));
    if (keys.length === 0) return;
    const texts = await this.store.read(this.bucket, keys);
    for (const [at, key] of keys.entries()) {
      if (!this.expect.has(key)) this.expect.set(key, texts[at]);
    }
  }

  /** Takes a document as known, unread. If it has changed, the commit fails like any conflict. */
  assume<T extends object>(kind: DocumentKind<T>, key: string, value: T): void {
    this.expect.set(key, encode(kind, value));
    this.values.set(key, value);
  }

  /** Leaves out a side task that meets a corrupt document, which must not hold up others' games. */
  async unlessCorrupt<T>(task: () => Promise<T>): Promise<T | undefined> {
    try {
      return await task();
    } catch (error) {
      if (!(error instanceof UnreadableDocument) || error.isNewer) throw error;
      this.skipped.push(error);
      return undefined;
    }
  }

  /** Writes a document with its wake and its listings. Undefined deletes all three. */
  put<T extends object>(kind: DocumentKind<T>, key: string, value: T | undefined): void {
    const before = this.values.get(key) as T | undefined;
    this.values.set(key, value);
    this.documents.set(key, value && encode(kind, value));
    if (kind.wakeAt) this.wake(key, value && kind.wakeAt(value));
    if (!value) for (const made of kind.dependents?.(key) ?? []) this.delete(made.kind, made.key);
    if (!kind.listings) return;
    const listings = value ? kind.listings(key, value) : [];
    const earlier = before || !value ? kind.listings(key, before) : [];
    const isIn = (some: Listing<T>[], { ranking }: Listing<T>): boolean =>
      some.some((other) => other.ranking === ranking);
    for (const listing of earlier) {
      if (!isIn(listings, listing)) this.rank(listing.ranking, listing.member, undefined);
    }
    for (const listing of listings) {
      if (listing.score) this.rank(listing.ranking, listing.member, value && listing.score(value));
      else if (!isIn(earlier, listing)) this.rank(listing.ranking, listing.member, 0);
    }
  }

  /** Sets some fields of a document, and makes it if there is none. Returns the whole. */
  async amend<T extends object>(kind: DocumentKind<T>, key: string, fields: T): Promise<T> {
    const value = { ...(await this.get(kind, key)), ...fields };
    this.put(kind, key, value);
    return value;
  }

  /** Like `delete`, for a document that may not have been read, or be readable. */
  async erase(kind: DocumentKind, key: string): Promise<void> {
    await this.getAll(kind, [key]);
    this.delete(kind, key);
  }

  delete(kind: DocumentKind, key: string): void {
    this.put(kind, key, undefined);
  }

  wake(key: string, at: number | undefined): void {
    this.wakes.set(key, at);
  }

  rank(ranking: string, member: string, score: number | undefined): void {
    this.ranks.push({ ranking, member, score });
  }

  get isEmpty(): boolean {
    return this.documents.size + this.wakes.size + this.ranks.length === 0;
  }
}

/** The last retry in each bucket's line. */
const retries = new WeakMap<Store, Map<number, Promise<unknown>>>();

/** Runs `work` and commits it, from the top again whenever someone else wrote first. */
export async function transact<T>(
  store: Store,
  bucket: number,
  work: (transaction: Transaction) => Promise<T>,
  log?: { error(error: unknown): void },
): Promise<T> {
  const attempt = async (): Promise<{ result: T } | undefined> => {
    const transaction = new Transaction(store, bucket);
    const result = await work(transaction);
    for (const error of transaction.skipped) log?.error(error);
    return transaction.isEmpty || (await store.commit(bucket, transaction))
      ? { result }
      : undefined;
  };
  let done = await attempt();
  for (let conflicts = 1; !done; conflicts++) {
    if (conflicts === MAX_CONFLICTS)
      throw new TooManyConflicts(`Gave up after ${conflicts} conflicts`);
    // A click that meets one conflict must not wait in line behind a burst of wakes.
    done = await (conflicts === 1 ? attempt() : inTurn(store, bucket, attempt));
  }
  return done.result;
}

/** Many games of one player can end at once. Retried all together, all but one would fail again. */
function inTurn<T>(store: Store, bucket: number, attempt: () => Promise<T>): Promise<T> {
  const lines = retries.get(store) ?? new Map<number, Promise<unknown>>();
  const turn = (lines.get(bucket) ?? Promise.resolve()).then(attempt, attempt);
  retries.set(store, lines.set(bucket, turn));
  return turn;
}
