import type { Change, Hint, Store } from './store.ts';

interface Watcher {
  readonly onHint: (hint: Hint) => void;
  readonly onGap: (() => void) | undefined;
}

/** Hands each hint to those in this process who watch the store. */
export class Hints {
  private readonly watchers = new Set<Watcher>();
  /** For each wake, the commit that began last among those on their way. */
  private readonly latest = new Map<string, Change>();

  readonly watch: Store['watch'] = (onHint, onGap) => {
    const watcher = { onHint, onGap };
    this.watchers.add(watcher);
    return () => void this.watchers.delete(watcher);
  };

  tell(hint: Hint): void {
    for (const { onHint } of this.watchers) onHint(hint);
  }

  tellOfGap(): void {
    for (const { onGap } of this.watchers) onGap?.();
  }

  /** Waits for a commit that this process has just sent, and tells of it unless it met a conflict. */
  async tellAfter(bucket: number, change: Change, commit: Promise<boolean>): Promise<boolean> {
    const names = [...change.wakes.keys()].map((key) => `${bucket}:${key}`);
    for (const name of names) this.latest.set(name, change);
    const isApplied = await commit.catch(() => undefined);
    const own = names.filter((name) => this.latest.get(name) === change);
    for (const name of own) this.latest.delete(name);
    // Two commits that overlap may be answered in either order.
    const isCertain = isApplied && own.length === names.length;
    if (isApplied !== false)
      this.tell({ ...hintOf(bucket, change), wakes: isCertain ? change.wakes : undefined });
    return commit;
  }
}

export function hintOf(bucket: number, { documents, wakes }: Change): Hint {
  const wakeAt = Math.min(...[...wakes.values()].map((at) => at ?? Infinity));
  return { bucket, keys: [...documents.keys()], wakeAt: wakeAt === Infinity ? undefined : wakeAt };
}
