import { type DocumentKind, FromNewerRelease } from '../store/document.ts';
import type { Transaction } from '../store/transaction.ts';
import { FORGOTTEN } from '../ui/person.ts';
import { listed, type Phrase } from '../ui/text.ts';
import { applyEffects } from './effects.ts';
import type { Change, Game } from './game.ts';
import type { Listener } from './listeners.ts';
import { beginPaint, paintLater } from './messages/game-messages.ts';
import { bucketAt } from './place.ts';
import { withdrawReminder } from './reminders/reminder.ts';
import { sendReport } from './reports.ts';
import { checkSeatLimit, leaveSeat, seatKeysOf, updateSeats } from './seats.ts';
import {
  deadlineOf,
  type GameDocument,
  gameIdOf,
  gameKey,
  gameSchema,
  type StoredGame,
  wakeOf,
  withFreshClock,
} from './stored-game.ts';
import { holderOfKey, updateUniqueKey } from './unique-keys.ts';

/** The process that commits a step thinks at once. After this long, any process does. */
export const THINK_AGAIN_MS = 5000;

/** Reads and writes games of every kind, and keeps all that follows from them in the same commit. */
export class GameStore {
  readonly kind: DocumentKind<GameDocument> = {
    prefix: 'game',
    format: 3,
    upgrade: (from, value) => {
      const { kind, state } = value as GameDocument;
      return { ...value, state: this.rulesOf(kind).upgrade?.(from, state) ?? state };
    },
    schema: {
      parse: (stored) => {
        const document = gameSchema.parse(stored);
        this.rulesOf(document.kind).checkState(document.state);
        return document;
      },
    },
    wakeAt: (document) => wakeOf(this.open('', document)),
    belongsAt: (key, bucket, { place }) => /^game:\d+$/.test(key) && bucketAt(place) === bucket,
    afterImport: async (transaction, key, document) => {
      const game = this.open(key, document);
      await updateSeats(transaction, undefined, game);
      // A finished game must not take its key back from a later one.
      const isTaken = game.endedAt !== undefined && (await holderOfKey(transaction, game));
      if (!isTaken) await updateUniqueKey(transaction, undefined, game);
    },
    forget: (...args) => this.forget(...args),
  };

  constructor(
    readonly all: readonly Game[],
    private readonly listeners: readonly Listener[],
  ) {}

  /** The commands that start a game, joined by "or". */
  get commands(): Phrase {
    return listed(
      this.all.filter(({ about }) => !about.isUnlisted).map(({ kind }) => `\`/${kind}\``),
      'or',
    );
  }

  async get(transaction: Transaction, id: string): Promise<StoredGame | undefined> {
    const document = await transaction.get(this.kind, gameKey(id));
    return document && this.open(gameKey(id), document);
  }

  open(key: string, document: GameDocument): StoredGame {
    return { ...document, id: gameIdOf(key) ?? '', rules: this.rulesOf(document.kind) };
  }

  /** Saves a change that the rules have made, with its effects. */
  async apply(
    transaction: Transaction,
    { state, effects = [] }: Change<StoredGame>,
    now: number,
  ): Promise<StoredGame> {
    const game = await this.save(transaction, state, now);
    if (effects.length > 0) await applyEffects(this, transaction, game, effects, now);
    return game;
  }

  /**
   * The one way that a game's state changes. It returns the game, which is now owed a paint: by
   * the caller, or by the game's wake at `showAt`.
   */
  async save(
    transaction: Transaction,
    changed: StoredGame,
    now: number,
    showAt?: number,
  ): Promise<StoredGame> {
    const before = await this.get(transaction, changed.id);
    const { rules, state, board } = changed;
    const hasChanged = state !== before?.state;
    const isLiveChange = hasChanged && before?.endedAt === undefined;
    const behind = isLiveChange ? { ...board, isBehind: true } : board;
    let game: StoredGame = {
      ...changed,
      endedAt: changed.endedAt ?? (deadlineOf(changed) === undefined ? now : undefined),
      errandAt: rules.clock.thinksAt?.(state) === undefined ? undefined : now + THINK_AGAIN_MS,
      remindedTurn: withdrawReminder(transaction, changed, now),
      board: showAt === undefined ? beginPaint(behind, now) : paintLater(behind, showAt),
    };
    if (isLiveChange && game.endedAt !== undefined) {
      const reads = this.listeners.flatMap((listener) => listener.readsAtEnd?.(game) ?? []);
      await transaction.load([...seatKeysOf(game), ...reads]);
      const parentId = gameIdOf(game.parent ?? '');
      if (parentId) sendReport(transaction, parentId, game.id, rules.report?.(state), now);
    }
    if (hasChanged) {
      const newlySeated = await updateSeats(transaction, before, game);
      if (!game.parent) await checkSeatLimit(transaction, game, newlySeated);
      await updateUniqueKey(transaction, before, game);
    }
    for (const listener of isLiveChange ? this.listeners : []) {
      if (before) await listener.onChanged?.(transaction, game, before);
      else await listener.onStarted?.(transaction, game, now);
      if (game.endedAt !== undefined)
        game = { ...game, ...(await listener.onEnded?.(transaction, game, now)) };
    }
    this.put(transaction, game);
    return game;
  }

  /**
   * Gives back to a bank of time whatever it lost before the bot last came up. The board still
   * shows the right turn, so this is no step, which would start the clock once more.
   */
  refundOutage(transaction: Transaction, game: StoredGame, upSince: number): StoredGame {
    if (upSince <= (game.rules.clock.bankRunsSince?.(game.state) ?? Infinity)) return game;
    const refunded = withFreshClock(game, upSince);
    this.put(transaction, refunded);
    return refunded;
  }

  /** For a change that is no step of the game. */
  put(transaction: Transaction, game: StoredGame): void {
    transaction.put(this.kind, gameKey(game.id), documentOf(game));
  }

  /** For a game that was just committed: spares reading and checking it again. */
  assume(transaction: Transaction, game: StoredGame): void {
    transaction.assume(this.kind, gameKey(game.id), documentOf(game));
  }

  async remove(transaction: Transaction, game: StoredGame): Promise<void> {
    await updateSeats(transaction, game, undefined);
    await updateUniqueKey(transaction, game, undefined);
    transaction.delete(this.kind, gameKey(game.id));
  }

  /** The board is repainted too, so the name also leaves the chat where Discord allows it. */
  private async forget(
    transaction: Transaction,
    key: string,
    userId: string,
    now: number,
  ): Promise<void> {
    const id = gameIdOf(key) ?? '';
    let game = await transaction.unlessCorrupt(() => this.get(transaction, id));
    await leaveSeat(transaction, userId, id);
    // A corrupt game may still hold their name, and their wish outweighs keeping it.
    if (!game) return transaction.delete(this.kind, key);
    const { people } = game.rules;
    if (game.endedAt === undefined) {
      const { state, effects } = people.quit(game.state, userId, now);
      game = await this.apply(transaction, { state: { ...game, state }, effects }, now);
    }
    const state = people.map(game.state, (person) => (person.id === userId ? FORGOTTEN : person));
    await this.save(transaction, { ...game, state }, now);
  }

  rulesOf(kind: string): Game {
    const rules = this.all.find((game) => game.kind === kind);
    if (!rules) throw new FromNewerRelease(`There is no game ${kind}`);
    return rules;
  }
}

function documentOf({ id: _id, rules: _rules, ...document }: StoredGame): GameDocument {
  return document;
}
