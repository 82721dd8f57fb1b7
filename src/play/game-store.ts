import { FromNewerRelease } from '../store/document.ts';
import type { KindWithHooks } from '../store/kind-with-hooks.ts';
import type { Transaction } from '../store/transaction.ts';
import { FORGOTTEN } from '../ui/person.ts';
import { listed, type Phrase } from '../ui/text.ts';
import { clockWakeOf, deadlineOf } from './clocks.ts';
import type { Display } from './display.ts';
import { applyEffects } from './effects.ts';
import { follow } from './follow.ts';
import type { Effect, Game } from './game.ts';
import type { Listener } from './listeners.ts';
import { dropLiveGame, liveGamesKeysOf, updateLiveGames } from './live-games.ts';
import { updateOpenGames } from './open-games.ts';
import { bucketAt } from './place.ts';
import { sendReport } from './reports.ts';
import {
  expiryOf,
  type GameDocument,
  gameIdOf,
  gameKey,
  gameSchema,
  type StoredGame,
} from './stored-game.ts';
import { holderOfKey, updateUniqueKey } from './unique-keys.ts';

/** The process that commits a step thinks at once. After this long, any process does. */
export const THINK_AGAIN_MS = 5000;

/** Reads and writes games of every kind, and keeps all that follows from them in the same commit. */
export class GameStore<Shown extends StoredGame> {
  readonly kind: KindWithHooks<GameDocument> = {
    prefix: 'game',
    format: 3,
    upgrade: (from, value) => this.upgrade(from, value),
    schema: {
      parse: (stored) => {
        const document = gameSchema.parse(stored);
        this.rulesOf(document.kind).checkState(document.state);
        this.display.check(stored as object);
        return document;
      },
    },
    wakeAt: (document) => this.wakeOf(this.open('', document)),
    belongsAt: (key, bucket, { place }) => /^game:\d+$/.test(key) && bucketAt(place) === bucket,
    afterImport: async (transaction, key, document) => {
      const game = this.open(key, document);
      await updateLiveGames(transaction, undefined, game);
      await updateOpenGames(transaction, undefined, game);
      // A finished game must not take its key back from a later one.
      const isTaken = game.endedAt !== undefined && (await holderOfKey(transaction, game));
      if (!isTaken) await updateUniqueKey(transaction, undefined, game);
    },
    forget: (...args) => this.forget(...args),
  };

  /** One game for each command, which stands for the rest in help, tallies and leaderboards. */
  readonly main: readonly Game[];

  constructor(
    readonly all: readonly Game[],
    readonly display: Display<Shown>,
    private readonly listeners: readonly Listener[],
  ) {
    this.main = mainGames(all);
  }

  /** The commands that start a game, joined by "or". */
  get commands(): Phrase {
    return listed(
      this.main.filter(({ chat }) => !chat.isUnlisted).map(({ chat }) => `\`/${chat.command}\``),
      'or',
    );
  }

  rulesOf(kind: string): Game {
    const rules = this.all.find((game) => game.kind === kind);
    if (!rules) throw new FromNewerRelease(`There is no game ${kind}`);
    return rules;
  }

  async get(transaction: Transaction, id: string): Promise<Shown | undefined> {
    const document = await transaction.get(this.kind, gameKey(id));
    return document && this.open(gameKey(id), document);
  }

  /** The document has passed the display's check, so it has the display's notes. */
  open(key: string, document: GameDocument): Shown {
    return { ...document, id: gameIdOf(key) ?? '', rules: this.rulesOf(document.kind) } as Shown;
  }

  wakeOf(game: Shown): number {
    return Math.min(
      clockWakeOf(game, this.display.sightOf(game)) ?? expiryOf(game),
      game.thinkAgainAt ?? Infinity,
      this.display.wakeAt(game),
    );
  }

  /** Saves a game, and then carries out what its change asks for. */
  async apply(
    transaction: Transaction,
    changed: Shown,
    effects: readonly Effect[] | undefined,
    now: number,
    showAt?: number,
  ): Promise<Shown> {
    const game = await this.save(transaction, changed, now, showAt);
    if (effects?.length) await applyEffects(this, transaction, game, effects, now);
    const sequel = effects?.find((effect) => effect.type === 'follow');
    return sequel ? follow(this, transaction, game, sequel) : game;
  }

  /**
   * The one way that a game's state changes. It returns the game, which must now be shown: by the
   * caller, or by the game's wake at `showAt`.
   */
  async save(
    transaction: Transaction,
    changed: Shown,
    now: number,
    showAt?: number,
  ): Promise<Shown> {
    const before = await this.get(transaction, changed.id);
    const { rules, state } = changed;
    const isLiveChange = state !== before?.state && before?.endedAt === undefined;
    let game: Shown = {
      ...this.display.owe(transaction, changed, { hasChanged: isLiveChange, now, showAt }),
      endedAt: changed.endedAt ?? (deadlineOf(changed) === undefined ? now : undefined),
      thinkAgainAt: rules.thinksAt?.(state) === undefined ? undefined : now + THINK_AGAIN_MS,
    };
    const hasEnded = isLiveChange && game.endedAt !== undefined;
    // A game that could never be shown is held against nobody.
    const counts = isLiveChange && (!before || this.display.sightOf(game).hasAppeared === 'yes');
    const listeners = counts ? this.listeners : [];
    if (hasEnded) {
      const reads = listeners.flatMap((listener) => listener.readsAtEnd?.(game) ?? []);
      await transaction.load([...liveGamesKeysOf(game), ...reads]);
      const parentId = gameIdOf(game.parent ?? '');
      if (parentId) sendReport(transaction, parentId, game.id, rules.report?.(state), now);
    }
    if (state !== before?.state) {
      await updateLiveGames(transaction, before, game);
      await updateUniqueKey(transaction, before, game);
      await updateOpenGames(transaction, before, game);
    }
    for (const listener of listeners) {
      if (before) await listener.onChanged?.(transaction, game, before);
      else await listener.onStarted?.(transaction, game, now);
      if (hasEnded) game = { ...game, ...(await listener.onEnded?.(transaction, game, now)) };
    }
    this.put(transaction, game);
    return game;
  }

  /** Takes a finished game out of the records. Its board stays as it was played. */
  async annul(transaction: Transaction, game: Shown, now: number): Promise<void> {
    if (this.display.sightOf(game).hasAppeared !== 'yes') return;
    for (const listener of this.listeners) await listener.onAnnulled?.(transaction, game);
    if (game.ratings) await this.save(transaction, { ...game, ratings: undefined }, now, now);
  }

  /** For a change that is no step of the game. */
  put(transaction: Transaction, game: Shown): void {
    transaction.put(this.kind, gameKey(game.id), documentOf(game));
  }

  /** For a game that was just committed: spares reading and checking it again. */
  assume(transaction: Transaction, game: Shown): void {
    transaction.assume(this.kind, gameKey(game.id), documentOf(game));
  }

  async remove(transaction: Transaction, game: Shown): Promise<void> {
    await updateLiveGames(transaction, game, undefined);
    await updateUniqueKey(transaction, game, undefined);
    await updateOpenGames(transaction, game, undefined);
    transaction.delete(this.kind, gameKey(game.id));
  }

  private upgrade(from: number, value: object): object {
    const { kind, state } = value as GameDocument;
    const document = this.display.upgrade?.(from, value) ?? value;
    const upgraded = { ...document, ...this.rulesOf(kind).upgrade?.(from, state) };
    if (from !== 2) return upgraded;
    const { heard, errandAt, ...rest } = upgraded as Record<string, unknown>;
    return { ...rest, requestIds: heard, thinkAgainAt: errandAt };
  }

  /** The game is shown again too, so the name also leaves the chat where Discord allows it. */
  private async forget(
    transaction: Transaction,
    key: string,
    userId: string,
    now: number,
  ): Promise<void> {
    const id = gameIdOf(key) ?? '';
    let game = await transaction.unlessCorrupt(() => this.get(transaction, id));
    await dropLiveGame(transaction, userId, id);
    // A corrupt game may still hold their name, and their wish outweighs keeping it.
    if (!game) return transaction.delete(this.kind, key);
    const { people } = game.rules;
    if (game.endedAt === undefined) {
      const { state, effects } = people.quit(game.state, userId, now);
      game = await this.apply(transaction, { ...game, state }, effects, now);
    }
    const state = people.map(game.state, (person) => (person.id === userId ? FORGOTTEN : person));
    await this.save(transaction, { ...game, state }, now);
  }
}

export function mainGames(all: readonly Game[]): Game[] {
  return all.filter(({ kind, chat }) => kind === chat.command);
}

function documentOf({ id: _id, rules: _rules, ...document }: StoredGame): GameDocument {
  return document;
}
