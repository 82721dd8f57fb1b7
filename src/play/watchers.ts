import type { Logger } from 'pino';
import type { Time } from '../base/time.ts';
import type { Store } from '../store/store.ts';
import { Transaction } from '../store/transaction.ts';
import { deadlineOf } from './clocks.ts';
import type { GameStore } from './game-store.ts';
import { gameKey, type StoredGame } from './stored-game.ts';

/** A read may fail, and a hint may be lost or never sent. So a game is also read without one. */
const READ_AGAIN_MS = { soonest: 1000, latest: 60_000 } as const;
/** Where no hints come, a change is late by this share of the quiet time before it. */
const SHARE_OF_QUIET = 0.1;

type Listener<Shown> = (game: Shown | undefined) => void;

interface Watched<Shown> {
  readonly bucket: number;
  readonly gameId: string;
  /** Each with the state that it was last told of. */
  readonly listeners: Map<Listener<Shown>, string | undefined>;
  isReading: boolean;
  isOutdated: boolean;
  /** When a listener was last told something. */
  toldAt: number;
  deadline?: number;
  cancelNextRead?: () => void;
}

/** Tells whoever watches a game of its changes. One read serves all of its watchers. */
export class Watchers<Shown extends StoredGame> {
  private readonly watched = new Map<string, Watched<Shown>>();
  private stopWatching: (() => void) | undefined;

  constructor(
    private readonly parts: { store: Store; games: GameStore<Shown>; time: Time; log: Logger },
  ) {}

  add(bucket: number, gameId: string, listener: Listener<Shown>): () => void {
    this.stopWatching ??= this.parts.store.watch(
      (hint) => {
        for (const key of hint.keys) void this.refresh(this.watched.get(`${hint.bucket}:${key}`));
      },
      () => {
        for (const watched of this.watched.values()) void this.refresh(watched);
      },
    );
    const name = `${bucket}:${gameKey(gameId)}`;
    const watched: Watched<Shown> = this.watched.get(name) ?? {
      bucket,
      gameId,
      listeners: new Map(),
      isReading: false,
      isOutdated: false,
      toldAt: this.parts.time.now(),
    };
    this.watched.set(name, watched);
    watched.listeners.set(listener, undefined);
    void this.refresh(watched);
    return () => {
      if (watched.listeners.delete(listener) && watched.listeners.size === 0) {
        this.watched.delete(name);
        watched.cancelNextRead?.();
      }
      if (this.watched.size > 0) return;
      this.stopWatching?.();
      this.stopWatching = undefined;
    };
  }

  /** One read at a time, so that an older state never follows a newer one. */
  private async refresh(watched: Watched<Shown> | undefined): Promise<void> {
    if (!watched) return;
    watched.isOutdated = true;
    if (watched.isReading) return;
    const { store, games, time, log } = this.parts;
    watched.isReading = true;
    watched.cancelNextRead?.();
    let hasFailed = false;
    try {
      while (watched.isOutdated) {
        watched.isOutdated = false;
        const game = await games.get(new Transaction(store, watched.bucket), watched.gameId);
        watched.deadline = game && deadlineOf(game);
        const state = JSON.stringify([game?.state, game?.rematchId]);
        for (const [listener, told] of watched.listeners) {
          if (told === state) continue;
          watched.listeners.set(listener, state);
          watched.toldAt = time.now();
          listener(game);
        }
      }
    } catch (error) {
      log.warn(error, 'A watched game could not be read');
      hasFailed = true;
    }
    watched.isReading = false;
    if (watched.listeners.size === 0) return;
    const pause = hasFailed ? READ_AGAIN_MS.soonest : this.pauseAfterRead(watched);
    watched.cancelNextRead = time.after(pause, () => void this.refresh(watched));
  }

  private pauseAfterRead({ toldAt, deadline = Infinity }: Watched<Shown>): number {
    const { store, time } = this.parts;
    const { soonest, latest } = READ_AGAIN_MS;
    if (store.hearsOthers) return latest;
    const now = time.now();
    // A deadline ends the quiet, since a change is due then.
    const pause =
      now < deadline
        ? Math.min((now - toldAt) * SHARE_OF_QUIET, deadline - now)
        : (now - Math.max(toldAt, deadline)) * SHARE_OF_QUIET;
    return Math.min(latest, Math.max(soonest, pause));
  }
}
