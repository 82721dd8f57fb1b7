import type { Logger } from 'pino';
import { sleep } from '../clock.ts';
import { type Due, type Store, StoreError } from '../store/store.ts';
import { Transaction, transact } from '../store/transaction.ts';
import type { GameButton } from '../ui/button-id.ts';
import { ENGLISH } from '../ui/catalogues.ts';
import { isUser } from '../ui/person.ts';
import { note } from '../ui/screen.ts';
import { type Context, type Game, type Roll, type Step, stale } from './game.ts';
import type { GameStore } from './game-store.ts';
import { type Interaction, Refusal } from './interaction.ts';
import { confirmPaint } from './messages/confirm.ts';
import { withLink } from './messages/links.ts';
import { Painter, type PainterParts } from './messages/painter.ts';
import { viewContextOf } from './messages/view-context.ts';
import { onClick } from './on-click.ts';
import { onStart } from './on-start.ts';
import { onWake } from './on-wake.ts';
import { bucketAt } from './place.ts';
import { Queue } from './queue.ts';
import { reportKind } from './reports.ts';
import { gameIdOf, gameKey, linkToBoard, type StoredGame } from './stored-game.ts';
import type { Uptime } from './uptime.ts';

/** Paints keep their order by holding the queue, but a slow one must not hold up the game. */
const HOLD_QUEUE_MS = 1000;
/** A last try that starts by then still leaves time to answer within Discord's 3 seconds. */
const RETRY_STORE_MS = 1200;
const RETRY_PAUSE_MS = 150;
/** Acts in a game where the computer has no seat. */
const THE_BOT = { id: 'bot', name: '' };

/** Finds the action that the bot owes a game. It is slow and impure, so it stands beside the rules. */
type Think = (game: StoredGame) => Promise<unknown>;

export interface PlayParts extends PainterParts {
  readonly store: Store;
  readonly games: GameStore;
  /** By kind of game. */
  readonly thinkers: Readonly<Record<string, Think>>;
  readonly uptime: Uptime;
  readonly roll: Roll;
  readonly log: Logger;
}

/** All that can happen to a game. */
type GameEvent =
  | { type: 'start'; interaction: Interaction; rules: Game; begin: (context: Context) => unknown }
  | { type: 'click'; interaction: Interaction; button: GameButton }
  | { type: 'wake'; interaction?: undefined }
  | { type: 'report'; interaction?: undefined; number: number; report?: unknown }
  | { type: 'computer'; interaction?: undefined; action: unknown };

export class Play {
  private readonly queue = new Queue();
  private readonly thinkingAbout = new Set<string>();

  constructor(private readonly parts: PlayParts) {}

  start<State>(
    interaction: Interaction,
    rules: Game<State>,
    begin: (context: Context) => State,
  ): Promise<void> {
    return this.run(bucketAt(interaction.place), interaction.id, {
      type: 'start',
      interaction,
      rules,
      begin,
    });
  }

  click(interaction: Interaction, button: GameButton): Promise<void> {
    return this.run(bucketAt(interaction.place), button.gameId, {
      type: 'click',
      interaction,
      button,
    });
  }

  wake({ bucket, key }: Due): Promise<void> {
    return this.run(bucket, gameIdOf(key) ?? '', { type: 'wake' });
  }

  /** A game ignores a report that it has had already, so a crash here only repeats it. */
  async deliverReport({ bucket, key }: Due): Promise<void> {
    const { store } = this.parts;
    const found = await new Transaction(store, bucket).get(reportKind, key);
    if (found) await this.run(bucket, found.parentId, { ...found, type: 'report' });
    await transact(store, bucket, async (transaction) => transaction.delete(reportKind, key));
  }

  /** A wake comes round again by itself, so only an interaction waits for a failing store. */
  async patiently<T>(
    arrivedAt: number | undefined,
    work: (isRetry: boolean) => Promise<T>,
  ): Promise<T> {
    const { uptime, clock } = this.parts;
    for (let isRetry = false; ; isRetry = true) {
      try {
        return await work(isRetry);
      } catch (error) {
        if (!(error instanceof StoreError)) throw error;
        uptime.storeDown();
        if (arrivedAt === undefined || clock.now() - arrivedAt > RETRY_STORE_MS) throw error;
        await sleep(clock, RETRY_PAUSE_MS);
      }
    }
  }

  /** The one path of every event: queue, load, step, commit, paint, confirm, think. */
  private async run(bucket: number, gameId: string, event: GameEvent): Promise<void> {
    const { games, clock } = this.parts;
    const { interaction } = event;
    const line = event.type === 'start' ? `start:${event.interaction.by.id}` : gameId;
    const ticket = this.queue.ticket(interaction?.by.id);
    // Joined before any await, so that quick clicks keep their order.
    if (!(await ticket.join(line))) throw new Refusal('trouble.busy');
    let game: StoredGame | undefined;
    try {
      const step = await this.commit(bucket, interaction, async (transaction, isRetry) => {
        game = await games.get(transaction, gameId);
        const wanted = await this.step(transaction, gameId, game, event, isRetry);
        return wanted.type === 'next'
          ? { ...wanted, state: await games.apply(transaction, wanted, clock.now()) }
          : wanted;
      });

      if (step.type === 'next') {
        game = step.state;
        // A new or resumed game has a line of its own, where its first clicks must wait for this.
        if (game.id !== line) await ticket.join(game.id);
        const cancel = clock.after(HOLD_QUEUE_MS, ticket.leave);
        const painted = await new Painter(this.parts, game).paint(interaction, step);
        await confirmPaint(this.parts, game, painted).finally(cancel);
      } else if (interaction) {
        ticket.leave();
        if (step.type === 'stale' || !game) return interaction.reply.ignore();
        const ui = viewContextOf(
          game,
          this.parts.uiFor(interaction.ui.language, game.language ?? ENGLISH),
        );
        const screen = step.type === 'aside' ? step.view(ui) : note(ui.say(step.text));
        // An aside's own button turns its page, rather than pile up private messages.
        const { clicked, reply } = interaction;
        const isOwn =
          step.type === 'aside' && clicked?.isPrivate && clicked.id !== game.board.message?.id;
        await reply[isOwn ? 'update' : 'whisper'](withLink(screen, linkToBoard(game), ui));
        return;
      } else if (step.type !== 'stale') {
        return this.parts.log.error(`The rules refused the computer's action in game ${gameId}`);
      }
    } finally {
      ticket.leave();
    }
    // Outside the queue, so that the game can be clicked on meanwhile.
    const thought = game && (await this.think(game));
    if (game && thought) await this.run(bucket, game.id, { type: 'computer', ...thought });
  }

  /** Here `next` is a game to save and paint, and `stale` needs no answer at all. */
  private async step(
    transaction: Transaction,
    gameId: string,
    game: StoredGame | undefined,
    event: GameEvent,
    isRetry: boolean,
  ): Promise<Step<StoredGame>> {
    const { store, games, roll, clock, uptime } = this.parts;
    const now = clock.now();
    if (event.interaction) {
      const { interaction } = event;
      const { by, place, madeAt: clickedAt, mayManageServer: isManager } = interaction;
      const context = { by, now, roll, clickedAt, isManager };
      const attempt = { transaction, store, games, interaction, context, isRetry };
      if (event.type === 'start') return onStart(attempt, event.rules, event.begin(context));
      const refunded = game && games.refundOutage(transaction, game, uptime.since(place));
      return onClick(attempt, refunded, event.button);
    }
    if (!game) {
      transaction.wake(gameKey(gameId), undefined);
      return stale;
    }
    if (event.type === 'wake') return onWake(transaction, game, this.parts, now);
    // The game may have moved on while the computer thought.
    const by = game.rules.people.players(game.state).find((player) => !isUser(player)) ?? THE_BOT;
    const action =
      event.type === 'report' ? game.rules.onReport?.(event.number, event.report) : event.action;
    const step = game.rules.step(game.state, action, { by, now, roll });
    return step.type === 'next' ? { ...step, state: { ...game, state: step.state } } : step;
  }

  private commit<T>(
    bucket: number,
    interaction: Interaction | undefined,
    work: (transaction: Transaction, isRetry: boolean) => Promise<T>,
  ): Promise<T> {
    const { store, log } = this.parts;
    return this.patiently(interaction?.arrivedAt, (isRetry) =>
      transact(store, bucket, (transaction) => work(transaction, isRetry), log),
    );
  }

  private async think(game: StoredGame): Promise<{ action: unknown } | undefined> {
    const { id, kind, rules, state } = game;
    const { thinkers, clock, log } = this.parts;
    const [at, think] = [rules.clock.thinksAt?.(state), thinkers[kind]];
    if (at === undefined || !think || this.thinkingAbout.has(id)) return undefined;
    this.thinkingAbout.add(id);
    try {
      const [action] = await Promise.all([
        think(game),
        sleep(clock, Math.max(0, at - clock.now())),
      ]);
      return { action };
    } catch (error) {
      log.warn(error, 'The computer could not move; it will try again');
      return undefined;
    } finally {
      this.thinkingAbout.delete(id);
    }
  }
}
