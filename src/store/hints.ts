import type { Change, Hint } from './store.ts';

/** Hands each hint to those in this process who watch the store. */
export class Hints {
  private readonly listeners = new Set<(hint: Hint) => void>();

  readonly watch = (listener: (hint: Hint) => void): (() => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  tell(hint: Hint): void {
    for (const listener of this.listeners) listener(hint);
  }
}

export function hintOf(bucket: number, { documents, wakes }: Change): Hint {
  const wakeAt = Math.min(...[...wakes.values()].map((at) => at ?? Infinity));
  return { bucket, keys: [...documents.keys()], wakeAt: wakeAt === Infinity ? undefined : wakeAt };
}
