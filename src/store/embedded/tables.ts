import type { Database, Key, RootDatabase } from 'lmdb';
import type { Change, Rank } from '../store.ts';

type DocumentKey = [bucket: number, key: string];
export type ScoreKey = [bucket: number, ranking: string, member: string];
export type SpanKey = [bucket: number, ranking: string, level: number, score: number, id: string];

export type Tables = {
  readonly documents: Database<string, DocumentKey>;
  readonly wakes: Database<number, DocumentKey>;
  readonly wakesByTime: Database<true, [at: number, ...DocumentKey]>;
  readonly scores: Database<number, ScoreKey>;
  readonly spans: Database<number, SpanKey>;
};

export function openTables(root: RootDatabase, suffix: string): Tables {
  return {
    documents: root.openDB({ name: `documents${suffix}`, encoding: 'string' }),
    wakes: root.openDB({ name: `wakes${suffix}` }),
    wakesByTime: root.openDB({ name: `wakesByTime${suffix}` }),
    scores: root.openDB({ name: `scores${suffix}` }),
    spans: root.openDB({ name: `spans${suffix}` }),
  };
}

/** Inside a write: applies the change, or returns false if an expectation fails. */
export function applyChange(
  { documents, wakes, wakesByTime }: Tables,
  bucket: number,
  change: Change,
  setRank: (rank: Rank) => void,
): boolean {
  for (const [key, text] of change.expect) {
    if (documents.get([bucket, key]) !== text) return false;
  }
  for (const [key, text] of change.documents) putOrRemove(documents, [bucket, key], text);
  for (const [key, at] of change.wakes) {
    const old = wakes.get([bucket, key]);
    if (old !== undefined) wakesByTime.removeSync([old, bucket, key]);
    if (at !== undefined) wakesByTime.putSync([at, bucket, key], true);
    putOrRemove(wakes, [bucket, key], at);
  }
  for (const rank of change.ranks) setRank(rank);
  return true;
}

export function putOrRemove<V, K extends Key>(table: Database<V, K>, key: K, value?: V): void {
  if (value === undefined) table.removeSync(key);
  else table.putSync(key, value);
}
