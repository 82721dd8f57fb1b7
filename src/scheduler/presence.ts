import { randomUUID } from 'node:crypto';
import type { Store } from '../store/store.ts';

/** One of the store's notes about itself, which backups leave out. */
const KEY = 'shard:presence';
const LOOK_EVERY_MS = { often: 30_000, seldom: 60_000 } as const;
const TRADES_HINTS = '"tradesHints":true';

/**
 * How long to search for wakes: until another process has shown itself, so that its last wakes are
 * found if it dies first. One that trades hints may look seldom before it answers one that does not.
 */
export const SEARCH_MS = {
  withHints: LOOK_EVERY_MS.often + 10_000,
  withoutHints: LOOK_EVERY_MS.seldom + LOOK_EVERY_MS.often + 10_000,
} as const;

/**
 * Finds other processes whose hints do not arrive here. One document names whoever signed it last,
 * and each process signs when it finds another name there, unless both of them trade hints. So a
 * process that is alone only ever reads it.
 */
export class Presence {
  /** The signature that was there after the last look. */
  lastSeen: string | undefined;
  private readonly id = randomUUID();
  private signed: string | undefined;
  private lookedAt = -Infinity;

  constructor(
    private readonly store: Pick<Store, 'read' | 'commit'> & { readonly hearsOthers?: boolean },
  ) {}

  isTimeToLook(now: number, isSearching: boolean): boolean {
    const pause = LOOK_EVERY_MS[this.store.hearsOthers && !isSearching ? 'seldom' : 'often'];
    // The clock may have been set back.
    return this.signed !== this.signature || Math.abs(now - this.lookedAt) >= pause;
  }

  async findsOthers(now: number): Promise<boolean> {
    const [found] = await this.store.read(0, [KEY]);
    const isHeard = this.store.hearsOthers && found?.includes(TRADES_HINTS);
    const isUnheard = !isHeard && !found?.includes(this.id);
    if (isUnheard || this.signed !== this.signature) await this.sign();
    else this.lastSeen = found;
    this.lookedAt = now;
    return isUnheard;
  }

  /** Makes every running process look for new wakes. */
  async sign(): Promise<void> {
    const { signature } = this;
    await this.store.commit(0, {
      expect: new Map(),
      documents: new Map([[KEY, signature]]),
      wakes: new Map(),
      ranks: [],
      // A full Redis must take it, since only a sweep frees room there.
      isCleanUp: true,
    });
    this.signed = signature;
    this.lastSeen = signature;
  }

  private get signature(): string {
    return JSON.stringify({ format: 1, id: this.id, tradesHints: this.store.hearsOthers });
  }
}
