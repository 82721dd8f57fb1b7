import { randomUUID } from 'node:crypto';
import type { Store } from '../store/store.ts';

/** One of the store's notes about itself, which backups leave out. */
const KEY = 'shard:presence';
const CHECK_EVERY_MS = 30_000;

/**
 * Tells whether other processes use the store. One document names whoever signed it last, and each
 * process signs when it finds another name there. So a process that is alone only ever reads it.
 */
export class Presence {
  private readonly signature = JSON.stringify({ format: 1, id: randomUUID() });
  private checkedAt = -Infinity;

  constructor(private readonly store: Pick<Store, 'read' | 'commit'>) {}

  isTimeToLook(now: number): boolean {
    // The clock may have been set back.
    return Math.abs(now - this.checkedAt) >= CHECK_EVERY_MS;
  }

  async findsOthers(now: number): Promise<boolean> {
    const [signature] = await this.store.read(0, [KEY]);
    if (signature !== this.signature) await this.sign();
    this.checkedAt = now;
    return signature !== this.signature;
  }

  /** Makes every running process look for new wakes. */
  async sign(): Promise<void> {
    await this.store.commit(0, {
      expect: new Map(),
      documents: new Map([[KEY, this.signature]]),
      wakes: new Map(),
      ranks: [],
      // A full Redis must take it, since only a sweep frees room there.
      isCleanUp: true,
    });
  }
}
