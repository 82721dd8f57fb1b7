import type { Logger } from 'pino';
import type { Store } from '../store/store.ts';
import { Transaction } from '../store/transaction.ts';
import type { GameStore } from './game-store.ts';
import { gameKey, type StoredGame } from './stored-game.ts';

type Listener<Shown> = (game: Shown | undefined) => void;

interface Watched<Shown> {
  readonly bucket: number;
  readonly gameId: string;
  /** Each with the state that it was last told of. */
  readonly listeners: Map<Listener<Shown>, string | undefined>;
  isReading: boolean;
  isOutdated: boolean;
}

/** Tells whoever watches a game of its changes. One read serves all of its watchers. */
export class Watchers<Shown extends StoredGame> {
  private readonly watched = new Map<string, Watched<Shown>>();
  private stopWatching: (() => void) | undefined;

  constructor(private readonly parts: { store: Store; games: GameStore<Shown>; log: Logger }) {}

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
    const watched = this.watched.get(name) ?? {
      bucket,
      gameId,
      listeners: new Map(),
      isReading: false,
      isOutdated: false,
    };
    this.watched.set(name, watched);
    watched.listeners.set(listener, undefined);
    void this.refresh(watched);
    return () => {
      if (watched.listeners.delete(listener) && watched.listeners.size === 0)
        this.watched.delete(name);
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
    const { store, games, log } = this.parts;
    watched.isReading = true;
    try {
      while (watched.isOutdated) {
        watched.isOutdated = false;
        const game = await games.get(new Transaction(store, watched.bucket), watched.gameId);
        const state = JSON.stringify(game?.state ?? null);
        for (const [listener, told] of watched.listeners) {
          if (told === state) continue;
          watched.listeners.set(listener, state);
          listener(game);
        }
      }
    } catch (error) {
      log.warn(error, 'A watched game could not be read');
    } finally {
      watched.isReading = false;
    }
  }
}
