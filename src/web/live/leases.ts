import type { ChatGame } from '../../discord/boards/chat-game.ts';
import { bucketAt } from '../../play/place.ts';
import { transact } from '../../store/transaction.ts';
import type { LiveParts } from './parts.ts';
import { isNewTurnOf, withPresence, withTurnSent } from './presence.ts';

/** Each renewal is a commit, so a tab that stays open on a slow game renews seldom. */
const LEASE_MS = { quick: 45_000, slow: 10 * 60_000 } as const;
const RENEW_BEFORE_MS = 15_000;
const RETRY_MS = 2000;

interface Lease {
  tabs: number;
  /** The latest turn that a page of its player was sent. */
  sent?: { readonly state: string; readonly at: number };
  cancelRenewal?: () => void;
  /** Writes keep their order, so that a renewal cannot follow the end. */
  written: Promise<void>;
}

/** One page's share of a lease. */
export interface Hold {
  /** The page has just been sent this. */
  noteSent(game: ChatGame): void;
  readonly release: () => void;
}

/** Keeps each game's notes of who has it open, and has been sent their turn, true for the pages that this process serves. */
export class Leases {
  private readonly leases = new Map<string, Lease>();

  constructor(private readonly parts: LiveParts) {}

  /** The page has just been sent `game`. */
  take(game: ChatGame, userId: string, isSlow: boolean): Hold {
    const { time } = this.parts;
    const name = `${game.id}:${userId}`;
    const lease: Lease = this.leases.get(name) ?? { tabs: 0, written: Promise.resolve() };
    this.leases.set(name, lease);
    const ms = LEASE_MS[isSlow ? 'slow' : 'quick'];
    const renew = (): void => {
      lease.written = lease.written.then(async () => {
        const isWritten =
          lease.tabs > 0 && (await this.write(game, userId, lease, time.now() + ms));
        lease.cancelRenewal?.();
        if (lease.tabs > 0)
          lease.cancelRenewal = time.after(isWritten ? ms - RENEW_BEFORE_MS : RETRY_MS, renew);
      });
    };
    const noteSent = (sent: ChatGame): boolean => {
      const state = JSON.stringify(sent.state);
      const isNews = isNewTurnOf(sent, userId) && state !== lease.sent?.state;
      if (isNews) lease.sent = { state, at: time.now() };
      return isNews;
    };
    lease.tabs++;
    if (noteSent(game) || lease.tabs === 1) renew();
    const release = (): void => {
      if (--lease.tabs > 0) return;
      lease.cancelRenewal?.();
      lease.written = lease.written.then(async () => {
        if (lease.tabs === 0) await this.write(game, userId, lease, undefined);
        if (lease.tabs === 0) this.leases.delete(name);
      });
    };
    return {
      noteSent: (sent) => {
        if (noteSent(sent)) renew();
      },
      release,
    };
  }

  /** Resolves when all that has been given up is written. */
  async drain(): Promise<void> {
    await Promise.all([...this.leases.values()].map(({ written }) => written));
  }

  private async write(
    { id, place }: ChatGame,
    userId: string,
    { sent }: Lease,
    until: number | undefined,
  ): Promise<boolean> {
    const { store, games, log } = this.parts;
    try {
      await transact(store, bucketAt(place), async (transaction) => {
        const game = await games.get(transaction, id);
        if (!game || game.endedAt !== undefined) return;
        const isSent = isNewTurnOf(game, userId) && sent?.state === JSON.stringify(game.state);
        const noted = isSent ? withTurnSent(games.display, game, sent.at) : game;
        games.put(transaction, withPresence(noted, userId, until));
      });
      return true;
    } catch (error) {
      log.warn(error, 'Could not note who has a page open');
      return false;
    }
  }
}
