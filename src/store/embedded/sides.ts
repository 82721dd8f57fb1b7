import type { Database, RootDatabase } from 'lmdb';
import { ABANDONED_MS, OVERTAKEN, StoreError } from '../store.ts';
import { openTables, type Tables } from './tables.ts';

interface State {
  /** How many imports have finished. The second side is in use after an odd number. */
  readonly switches?: number;
  /** The import that is filling the other side, and when it last wrote. */
  readonly draft?: { readonly id: string; readonly at: number };
}

const STATE = 'state';

/**
 * The file has two sets of tables. One is in use, and an import fills the other and then switches.
 * The methods for a draft must run inside a write.
 */
export class Sides {
  private readonly first: Tables;
  private readonly second: Tables;
  private readonly notes: Database<State, string>;

  constructor(root: RootDatabase) {
    this.first = openTables(root, '');
    this.second = openTables(root, '2');
    this.notes = root.openDB({ name: 'sides', encoding: 'json' });
  }

  get switches(): number {
    return this.state.switches ?? 0;
  }

  get inUse(): Tables {
    return this.switches % 2 === 0 ? this.first : this.second;
  }

  get spare(): Tables {
    return this.switches % 2 === 0 ? this.second : this.first;
  }

  /** Stops any earlier import. */
  beginDraft(id: string): void {
    this.setDraft({ id, at: Date.now() });
    this.clearSpare();
  }

  /** Throws unless the spare side is still this import's. */
  continueDraft(id: string): Tables {
    if (this.state.draft?.id !== id) throw new StoreError(OVERTAKEN);
    this.setDraft({ id, at: Date.now() });
    return this.spare;
  }

  /** The old contents become the import's draft, for it or a bot to drop. */
  switchToDraft(id: string): void {
    this.continueDraft(id);
    this.notes.putSync(STATE, { ...this.state, switches: this.switches + 1 });
  }

  /** Removes some of the draft's documents. Returns whether there may be more. */
  shrinkDraft(id: string, limit: number): boolean {
    const { documents } = this.continueDraft(id);
    const keys = [...documents.getKeys({ limit })];
    for (const key of keys) documents.removeSync(key);
    return keys.length === limit;
  }

  dropDraft(id: string): void {
    if (this.state.draft?.id !== id) return;
    this.setDraft(undefined);
    this.clearSpare();
  }

  dropAbandonedDraft(): void {
    const { draft } = this.state;
    if (draft && Date.now() - draft.at >= ABANDONED_MS) this.dropDraft(draft.id);
  }

  private get state(): State {
    return this.notes.get(STATE) ?? {};
  }

  private setDraft(draft: State['draft']): void {
    this.notes.putSync(STATE, { ...this.state, draft });
  }

  private clearSpare(): void {
    for (const table of Object.values(this.spare)) table.clearSync();
  }
}
