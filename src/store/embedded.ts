import { mkdirSync } from 'node:fs';
import { type Database, open, type RootDatabase } from 'lmdb';
import { type Change, type Due, type Rank, type Store, StoreError } from './store.ts';

type DocumentKey = [bucket: number, key: string];

/** A store in one folder, on LMDB. A commit is on disk when it returns, and processes may share it. */
export class EmbeddedStore implements Store {
  private readonly root: RootDatabase;
  private readonly documents: Database<string, DocumentKey>;
  private readonly wakes: Database<number, DocumentKey>;
  private readonly wakesByTime: Database<true, [at: number, bucket: number, key: string]>;
  private readonly scores: Database<number, [bucket: number, ranking: string, member: string]>;
  private readonly membersByScore: Database<
    true,
    [bucket: number, ranking: string, score: number, member: string]
  >;

  constructor(private readonly folder: string) {
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      this.root = open({ path: folder, noSubdir: false, overlappingSync: false });
      this.documents = this.root.openDB({ name: 'documents', encoding: 'string' });
      this.wakes = this.root.openDB({ name: 'wakes' });
      this.wakesByTime = this.root.openDB({ name: 'wakesByTime' });
      this.scores = this.root.openDB({ name: 'scores' });
      this.membersByScore = this.root.openDB({ name: 'membersByScore' });
    } catch (cause) {
      throw this.failure(cause);
    }
  }

  async read(bucket: number, keys: readonly string[]): Promise<(string | undefined)[]> {
    return this.latest(() => keys.map((key) => this.documents.get([bucket, key])));
  }

  async commit(bucket: number, change: Change): Promise<boolean> {
    try {
      // Only the synchronous form rolls back when it throws.
      return this.root.transactionSync(() => this.apply(bucket, change));
    } catch (cause) {
      throw this.failure(cause);
    }
  }

  async ranked(bucket: number, ranking: string, offset: number, limit: number): Promise<string[]> {
    const range = { start: [bucket, ranking, Infinity], end: [bucket, ranking, -Infinity] };
    return this.latest(() =>
      Array.from(
        this.membersByScore.getKeys({ ...range, reverse: true, offset, limit }),
        ([, , , member]) => member,
      ),
    );
  }

  async due(now: number, limit: number): Promise<Due[]> {
    return this.latest(() =>
      Array.from(
        this.wakesByTime.getKeys({ end: [now, Infinity], limit }),
        ([at, bucket, key]) => ({
          bucket,
          key,
          at,
        }),
      ),
    );
  }

  close(): Promise<void> {
    return this.root.close();
  }

  private apply(bucket: number, change: Change): boolean {
    for (const [key, text] of change.expect) {
      if (this.documents.get([bucket, key]) !== text) return false;
    }
    for (const [key, text] of change.documents) {
      if (text === undefined) this.documents.removeSync([bucket, key]);
      else this.documents.putSync([bucket, key], text);
    }
    for (const [key, at] of change.wakes) this.setWake(bucket, key, at);
    for (const rank of change.ranks) this.setRank(bucket, rank);
    return true;
  }

  private setWake(bucket: number, key: string, at: number | undefined): void {
    const old = this.wakes.get([bucket, key]);
    if (old !== undefined) this.wakesByTime.removeSync([old, bucket, key]);
    if (at === undefined) {
      this.wakes.removeSync([bucket, key]);
    } else {
      this.wakes.putSync([bucket, key], at);
      this.wakesByTime.putSync([at, bucket, key], true);
    }
  }

  private setRank(bucket: number, { ranking, member, score }: Rank): void {
    const old = this.scores.get([bucket, ranking, member]);
    if (old !== undefined) this.membersByScore.removeSync([bucket, ranking, old, member]);
    if (score === undefined) {
      this.scores.removeSync([bucket, ranking, member]);
    } else {
      this.scores.putSync([bucket, ranking, member], score);
      this.membersByScore.putSync([bucket, ranking, score, member], true);
    }
  }

  /** LMDB reuses a snapshot for a while, which would hide another process's commit. */
  private latest<T>(read: () => T): T {
    try {
      this.root.resetReadTxn();
      return read();
    } catch (cause) {
      throw this.failure(cause);
    }
  }

  private failure(cause: unknown): StoreError {
    const reason = cause instanceof Error ? cause.message : String(cause);
    return new StoreError(
      `Cannot use the store in ${this.folder} (${reason}). ` +
        'Check that the folder is writable and its disk has room, or set DATA_DIR to another.',
    );
  }
}
