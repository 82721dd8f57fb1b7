import { decode, encode, type Shape } from './document.ts';
import { type Rank, type Store, StoreError } from './store.ts';

const MAX_CONFLICTS = 20;

/** Gathers reads and writes into one commit, which holds only if all that was read still stands. */
export class Transaction {
  readonly expect = new Map<string, string | undefined>();
  readonly documents = new Map<string, string | undefined>();
  readonly wakes = new Map<string, number | undefined>();
  readonly ranks: Rank[] = [];

  constructor(
    private readonly store: Store,
    private readonly bucket: number,
  ) {}

  /** Sees this transaction's own writes. */
  async get<T>(key: string, shape: Shape<T>): Promise<T | undefined> {
    if (!this.documents.has(key) && !this.expect.has(key)) {
      const [stored] = await this.store.read(this.bucket, [key]);
      this.expect.set(key, stored);
    }
    const text = (this.documents.has(key) ? this.documents : this.expect).get(key);
    return text === undefined ? undefined : decode(key, text, shape);
  }

  put(key: string, value: object): void {
    this.documents.set(key, encode(value));
  }

  delete(key: string): void {
    this.documents.set(key, undefined);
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

/** Runs `work` and commits it, from the top again whenever someone else wrote first. */
export async function transact<T>(
  store: Store,
  bucket: number,
  work: (transaction: Transaction) => Promise<T>,
): Promise<T> {
  for (let attempt = 0; attempt < MAX_CONFLICTS; attempt++) {
    const transaction = new Transaction(store, bucket);
    const result = await work(transaction);
    if (transaction.isEmpty || (await store.commit(bucket, transaction))) return result;
  }
  throw new StoreError(`Gave up after ${MAX_CONFLICTS} conflicting commits`);
}
