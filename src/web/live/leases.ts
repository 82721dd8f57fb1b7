import type { ChatGame } from '../../discord/boards/chat-game.ts';
import { bucketAt } from '../../play/place.ts';
import { transact } from '../../store/transaction.ts';
import type { LiveParts } from './parts.ts';
import { withPresence } from './presence.ts';

/** Each renewal is a commit, so a tab that stays open on a slow game renews seldom. */
const LEASE_MS = { quick: 45_000, slow: 10 * 60_000 } as const;
const RENEW_BEFORE_MS = 15_000;
const RETRY_MS = 2000;

interface Lease {
  tabs: number;
  cancelRenewal?: () => void;
  /** Writes keep their order, so that a renewal cannot follow the end. */
  written: Promise<void>;
}

/** Keeps each game's note of who has it open true, for the pages that this process serves. */
export class Leases {
  private readonly leases = new Map<string, Lease>();

  constructor(private readonly parts: LiveParts) {}

  /** Returns the way to give it up. */
  take(game: ChatGame, userId: string, isSlow: boolean): () => void {
    const { time } = this.parts;
    const name = `${game.id}:${userId}`;
    const lease = this.leases.get(name) ?? { tabs: 0, written: Promise.resolve() };
    this.leases.set(name, lease);
    const ms = LEASE_MS[isSlow ? 'slow' : 'quick'];
    const renew = (): void => {
      lease.written = lease.written.then(async () => {
        const isWritten = lease.tabs > 0 && (await this.write(game, userId, time.now() + ms));
        lease.cancelRenewal?.();
        if (lease.tabs > 0)
          lease.cancelRenewal = time.after(isWritten ? ms - RENEW_BEFORE_MS : RETRY_MS, renew);
      });
    };
    if (++lease.tabs === 1) renew();
    return () => {
      if (--lease.tabs > 0) return;
      lease.cancelRenewal?.();
      lease.written = lease.written.then(async () => {
        if (lease.tabs === 0) await this.write(game, userId, undefined);
        if (lease.tabs === 0) this.leases.delete(name);
      });
    };
  }

  /** Resolves when all that has been given up is written. */
  async drain(): Promise<void> {
    await Promise.all([...this.leases.values()].map(({ written }) => written));
  }

  private async write(
    { id, place }: ChatGame,
    userId: string,
    until: number | undefined,
  ): Promise<boolean> {
    const { store, games, time, log } = this.parts;
    try {
      await transact(store, bucketAt(place), async (transaction) => {
        const game = await games.get(transaction, id);
        if (game && game.endedAt === undefined)
          games.put(transaction, withPresence(games.display, game, userId, until, time.now()));
      });
      return true;
    } catch (error) {
      log.warn(error, 'Could not note who has a page open');
      return false;
    }
  }
}
