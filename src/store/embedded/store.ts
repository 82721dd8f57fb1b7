import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { open, type RootDatabase } from 'lmdb';
import { messageOf } from '../../base/message-of.ts';
import { Hints } from '../hints.ts';
import {
  type Change,
  type Draft,
  type Due,
  EVERY_BUCKET,
  type Fill,
  type Placing,
  type Store,
  type StoredDocument,
  StoreError,
} from '../store.ts';
import { buildRankings, EmbeddedRanking } from './rankings.ts';
import { Sides } from './sides.ts';
import { applyChange, putOrRemove, type ScoreKey, type Tables } from './tables.ts';

const MEMBERS_A_WRITE = 10_000;
const DOCUMENTS_A_WRITE = 500;
const UNMAP_AFTER_CHARACTERS = 2_000_000;

/** A store in one folder, on LMDB. A commit is on disk when it returns, and processes may share it. */
export class EmbeddedStore implements Store {
  private readonly hints = new Hints();
  readonly watch = this.hints.watch;
  readonly hearsOthers = false;
  private root!: RootDatabase;
  private sides!: Sides;
  private needsReopening = false;
  private openRanges = 0;
  private group: { commits: (() => boolean)[]; results: Promise<boolean[]> } | undefined;

  constructor(private readonly folder: string) {
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      if (!existsSync(join(folder, 'data.mdb'))) {
        // Checks for room first: on a full disk, LMDB's new lock file would crash the process.
        writeFileSync(join(folder, 'probe'), Buffer.alloc(65_536));
        rmSync(join(folder, 'probe'), { force: true });
      }
      this.open();
    } catch (cause) {
      throw this.failure(cause);
    }
  }

  async read(bucket: number, keys: readonly string[]): Promise<(string | undefined)[]> {
    return this.latest(() => textsIn(this.tables, bucket, keys));
  }

  async commit(bucket: number, change: Change): Promise<boolean> {
    const apply = (): boolean => {
      const { tables } = this;
      return applyChange(tables, bucket, change, ({ ranking, member, score }) =>
        new EmbeddedRanking(tables, bucket, ranking).set(member, score),
      );
    };
    return this.hints.tellAfter(bucket, change, this.writeInGroup(apply));
  }

  async ranked(bucket: number, ranking: string, offset: number, limit: number): Promise<string[]> {
    return this.latest(() => this.ranking(bucket, ranking).page(offset, limit));
  }

  async placeOf(bucket: number, ranking: string, member: string): Promise<Placing> {
    return this.latest(() => this.ranking(bucket, ranking).placeOf(member));
  }

  async due(now: number, limit: number): Promise<Due[]> {
    const range = { end: [now, Infinity], limit };
    const keys = this.latest(() => [...this.tables.wakesByTime.getKeys(range)]);
    return keys.map(([at, bucket, key]) => ({ bucket, key, at }));
  }

  async nextWakes(buckets: readonly number[]): Promise<(number | undefined)[]> {
    const [first] = this.latest(() => [...this.tables.wakesByTime.getKeys({ limit: 1 })]);
    return buckets.map(() => first?.[0]);
  }

  /** Always a snapshot of each bucket, since a range reads from one. */
  async *documents(): AsyncIterable<StoredDocument> {
    const switches = this.latest(() => this.sides.switches);
    let characters = 0;
    for (const bucket of EVERY_BUCKET) {
      const range = this.latest(() => {
        if (this.sides.switches !== switches) throw new StoreError('An import replaced the data.');
        return this.tables.documents.getRange({ start: [bucket], end: [bucket + 1] });
      });
      this.openRanges++;
      try {
        for (const { key, value } of range) {
          characters += value.length;
          yield { bucket, key: key[1], text: value };
        }
      } finally {
        this.openRanges--;
      }
      if (characters < UNMAP_AFTER_CHARACTERS) continue;
      characters = 0;
      this.unmap();
    }
  }

  async replace(fill: Fill, lastCheck?: () => Promise<void>): Promise<void> {
    const id = randomUUID();
    this.write(() => this.sides.beginDraft(id));
    try {
      await fill(this.draft(id));
      let next: ScoreKey | undefined;
      do {
        next = this.writeDraft(() =>
          buildRankings(this.sides.continueDraft(id), MEMBERS_A_WRITE, next),
        );
        await nextTurn();
      } while (next);
      await lastCheck?.();
      this.writeDraft(() => this.sides.switchToDraft(id));
      this.hints.tellOfGap();
    } finally {
      // If this fails, a bot drops the draft later.
      await this.dropDraft(id).catch(() => {});
    }
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.group?.results]);
    this.needsReopening = false;
    await this.root.close();
  }

  private get tables(): Tables {
    return this.sides.inUse;
  }

  /** Its rankings get only their scores, and are built when all have come. */
  private draft(id: string): Draft {
    const apply = (bucket: number, change: Change): boolean => {
      const tables = this.sides.continueDraft(id);
      return applyChange(tables, bucket, change, ({ ranking, member, score }) =>
        putOrRemove(tables.scores, [bucket, ranking, member], score),
      );
    };
    return {
      read: async (bucket, keys) => this.latest(() => textsIn(this.sides.spare, bucket, keys)),
      commit: (bucket, change) => {
        this.unmap();
        return this.writeInGroup(() => apply(bucket, change));
      },
    };
  }

  /** In steps, because removing a large document maps its pages. */
  private async dropDraft(id: string): Promise<void> {
    while (this.writeDraft(() => this.sides.shrinkDraft(id, DOCUMENTS_A_WRITE))) await nextTurn();
    this.writeDraft(() => this.sides.dropDraft(id));
  }

  private writeDraft<T>(change: () => T): T {
    this.unmap();
    return this.write(change);
  }

  /** LMDB maps each page that it touches, and only closing gives that memory back. */
  private unmap(): void {
    this.needsReopening = true;
  }

  private open(): void {
    this.root = open({ path: this.folder, noSubdir: false, overlappingSync: false });
    this.sides = new Sides(this.root);
  }

  /** Once the last write of a commit has failed, LMDB refuses everything until it is reopened. */
  private reopenIfNeeded(): void {
    // Closing would free the memory under an open range.
    if (!this.needsReopening || this.openRanges > 0) return;
    // With only synchronous writes, the close is done when this returns.
    void this.root.close();
    this.open();
    this.needsReopening = false;
  }

  /** Syncing to disk blocks the process, so the commits of one event loop turn share a sync. */
  private writeInGroup(apply: () => boolean): Promise<boolean> {
    this.group ??= { commits: [], results: nextTurn().then(() => this.writeGroup()) };
    const at = this.group.commits.push(apply) - 1;
    return this.group.results.then(
      (results) => results[at] === true,
      // The group failed. Each change is tried again alone, so that a bad one fails no other.
      () => this.write(apply),
    );
  }

  private writeGroup(): boolean[] {
    const commits = this.group?.commits ?? [];
    this.group = undefined;
    return this.write(() => {
      this.sides.dropAbandonedDraft();
      return commits.map((apply) => apply());
    });
  }

  private ranking(bucket: number, name: string): EmbeddedRanking {
    return new EmbeddedRanking(this.tables, bucket, name);
  }

  private write<T>(change: () => T): T {
    try {
      this.reopenIfNeeded();
      // A reader that was killed, such as an export, would keep freed pages from being used again.
      this.root.readerCheck();
      // Only the synchronous form rolls back when it throws.
      return this.root.transactionSync(change);
    } catch (cause) {
      // The error does not tell which of the commit's writes failed.
      this.needsReopening = true;
      throw this.failure(cause);
    }
  }

  /** LMDB reuses a snapshot for a while, which would hide another process's commit. */
  private latest<T>(read: () => T): T {
    try {
      this.reopenIfNeeded();
      this.root.resetReadTxn();
      return read();
    } catch (cause) {
      throw this.failure(cause);
    }
  }

  private failure(cause: unknown): StoreError {
    if (cause instanceof StoreError) return cause;
    const reason = messageOf(cause);
    return new StoreError(
      `Cannot use the store in ${this.folder} (${reason}). ` +
        'Check that the folder is writable and its disk has room, or set DATA_DIR to another.',
    );
  }
}

function textsIn(tables: Tables, bucket: number, keys: readonly string[]): (string | undefined)[] {
  return keys.map((key) => tables.documents.get([bucket, key]));
}
