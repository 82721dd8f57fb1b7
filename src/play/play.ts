import { isDeepStrictEqual } from 'node:util';
import type { Logger } from 'pino';
import { sleep, type Time } from '../base/time.ts';
import { bucketOf, type Due, type Store } from '../store/store.ts';
import { Transaction, transact } from '../store/transaction.ts';
import { isUser } from '../ui/person.ts';
import { text } from '../ui/text.ts';
import type { Roll } from './game.ts';
import type { GameStore } from './game-store.ts';
import { onRequest } from './on-request.ts';
import { onRematch, onStart } from './on-start.ts';
import { onWake } from './on-wake.ts';
import { scopeOf } from './place.ts';
import type { Queue } from './queue.ts';
import { reportKind } from './reports.ts';
import {
  type ActionRequest,
  type Decision,
  ignored,
  type NewGameRequest,
  type Origin,
  type Outcome,
  type RematchRequest,
  type Request,
} from './request.ts';
import { retryWhileStoreFails } from './retry.ts';
import { gameIdOf, gameKey, type StoredGame } from './stored-game.ts';
import type { Trial } from './trial.ts';
import type { Uptime } from './uptime.ts';
import { Watchers } from './watchers.ts';

/** Showings keep their order by holding the queue, but a slow one must not hold up the game. */
const HOLD_QUEUE_MS = 1000;
/** Acts in a game in which the computer does not play. */
const THE_BOT = { id: 'bot', name: '' };

export interface PlayParts<Shown extends StoredGame> {
  readonly store: Store;
  readonly games: GameStore<Shown>;
  readonly queue: Queue;
  readonly uptime: Uptime;
  readonly time: Time;
  readonly roll: Roll;
  readonly log: Logger;
  /** By kind of game: finds the action that the bot owes it. That is slow and impure, so it is no rule. */
  readonly thinkers: Readonly<Record<string, (game: Shown) => Promise<unknown>>>;
  /** Shows a game on its display, where no screen is waiting for an answer. */
  show(game: Shown): Promise<void>;
}

/** Anything that can happen to a game. */
interface Event<Shown> {
  readonly bucket: number;
  /** The line of the queue that it waits in. */
  readonly line: string;
  /** Set if a person is waiting. */
  readonly userId?: string;
  /** Only a person waits for a failing store, since a wake comes round again by itself. */
  readonly arrivedAt?: number;
  readonly origin?: Origin<Shown>;
  decide(transaction: Transaction, isRetry: boolean): Promise<Decision<Shown>>;
}

/** The one door to every game. It knows no screen: see display.ts and request.ts. */
export class Play<Shown extends StoredGame> {
  private readonly watchers: Watchers<Shown>;
  private readonly thinkingAbout = new Set<string>();
  private readonly thoughts = new Set<Promise<void>>();

  constructor(private readonly parts: PlayParts<Shown>) {
    this.watchers = new Watchers(parts);
  }

  submit(request: ActionRequest, origin?: Origin<Shown>): Promise<Outcome<Shown>> {
    const { scope, gameId } = request;
    return this.runFor(request, scope, gameId, origin, (trial) => onRequest(trial, request));
  }

  start<State>(request: NewGameRequest<State>, origin?: Origin<Shown>): Promise<Outcome<Shown>> {
    const { place, actor, rules } = request;
    return this.runFor(request, scopeOf(place), `start:${actor.id}`, origin, (trial) =>
      onStart(trial, request, rules, request.begin(trial.context)),
    );
  }

  rematch(request: RematchRequest, origin?: Origin<Shown>): Promise<Outcome<Shown>> {
    const { place, gameId } = request;
    return this.runFor(request, scopeOf(place), gameId, origin, (trial) =>
      onRematch(trial, request),
    );
  }

  /** Calls back with the game as it stands, and after each change. Returns the way to stop. */
  watch(scope: string, gameId: string, listener: (game: Shown | undefined) => void): () => void {
    return this.watchers.add(bucketOf(scope), gameId, listener);
  }

  async wake({ bucket, key }: Due): Promise<void> {
    const { games, uptime, time } = this.parts;
    const gameId = gameIdOf(key) ?? '';
    let woken: Shown | undefined;
    const outcome = await this.run({
      bucket,
      line: gameId,
      async decide(transaction) {
        woken = await games.get(transaction, gameId);
        if (woken) return onWake(transaction, woken, games, uptime, time.now());
        transaction.wake(gameKey(gameId), undefined);
        return ignored;
      },
    });
    // The process that was thinking may have died.
    if (woken && outcome.type === 'ignored') this.think(bucket, woken);
  }

  /** A game ignores a report that it has had already, so a crash here only repeats it. */
  async deliverReport({ bucket, key }: Due): Promise<void> {
    const { store } = this.parts;
    const found = await new Transaction(store, bucket).get(reportKind, key);
    if (found) {
      const { parentId, number, report } = found;
      await this.actAsBot(bucket, parentId, ({ rules }) => rules.onReport?.(number, report));
    }
    await transact(store, bucket, async (transaction) => transaction.delete(reportKind, key));
  }

  /** Resolves when the computer has made the moves that it is thinking about. */
  async drain(): Promise<void> {
    while (this.thoughts.size > 0) await Promise.all(this.thoughts);
  }

  /** The one path of every event: queue, decide, commit, show, think. */
  private async run(event: Event<Shown>): Promise<Outcome<Shown>> {
    const { queue, time } = this.parts;
    const { bucket, userId, origin } = event;
    const inLane = (name: string): string => (origin?.lane ? `${origin.lane}:${name}` : name);
    const line = inLane(event.line);
    const ticket = queue.ticket(userId);
    try {
      // Joined before any await, so that quick requests keep their order.
      const outcome: Outcome<Shown> = (await ticket.join(line))
        ? await this.commit(event)
        : { type: 'refused', text: text('trouble.busy') };
      if (outcome.type !== 'changed' && outcome.type !== 'unchanged') {
        ticket.leave();
        await origin?.answer(outcome);
        return outcome;
      }
      const { game } = outcome;
      // A new or resumed game has a line of its own, where its first requests must wait for this.
      if (inLane(game.id) !== line) await ticket.join(inLane(game.id));
      const cancel = time.after(HOLD_QUEUE_MS, ticket.leave);
      await (origin ? origin.answer(outcome) : this.parts.show(game)).finally(cancel);
      this.think(bucket, game);
      return outcome;
    } finally {
      ticket.leave();
    }
  }

  private commit(event: Event<Shown>): Promise<Outcome<Shown>> {
    const { store, games, time, log } = this.parts;
    const work = async (transaction: Transaction, isRetry: boolean): Promise<Outcome<Shown>> => {
      const { effects, ...outcome } = await event.decide(transaction, isRetry);
      if (outcome.type !== 'changed' && outcome.type !== 'unchanged') return outcome;
      const showAt = event.origin?.showAt?.(outcome.game, time.now());
      return {
        ...outcome,
        game: await games.apply(transaction, outcome.game, effects, time.now(), showAt),
      };
    };
    return retryWhileStoreFails(this.parts, event.arrivedAt ?? -Infinity, (isRetry) =>
      transact(store, event.bucket, (transaction) => work(transaction, isRetry), log),
    );
  }

  private runFor(
    { actor: by, actedAt, isManager }: Request,
    scope: string,
    line: string,
    origin: Origin<Shown> | undefined,
    decide: (trial: Trial<Shown>) => Promise<Decision<Shown>>,
  ): Promise<Outcome<Shown>> {
    const { store, games, uptime: hearing, roll, time } = this.parts;
    return this.run({
      bucket: bucketOf(scope),
      line,
      userId: by.id,
      arrivedAt: origin?.arrivedAt ?? time.now(),
      origin,
      decide(transaction, isRetry) {
        const context = { by, now: time.now(), roll, actedAt, isManager };
        return decide({ transaction, store, games, hearing, origin, context, isRetry });
      },
    });
  }

  private actAsBot(
    bucket: number,
    gameId: string,
    actionFor: (game: Shown) => unknown,
  ): Promise<Outcome<Shown>> {
    const { games, roll, time, log } = this.parts;
    return this.run({
      bucket,
      line: gameId,
      async decide(transaction) {
        const game = await games.get(transaction, gameId);
        if (!game) return ignored;
        const { rules, state } = game;
        const by = rules.people.players(state).find((player) => !isUser(player)) ?? THE_BOT;
        const step = rules.step(state, actionFor(game), { by, now: time.now(), roll });
        if (step.type === 'next')
          return { type: 'changed', game: { ...game, state: step.state }, effects: step.effects };
        // It is stale if the game moved on while the computer thought.
        if (step.type !== 'stale')
          log.error(`The rules refused the bot's action in game ${gameId}`);
        return ignored;
      },
    });
  }

  /** Outside the queue, so that the game can be acted on meanwhile. If it fails, the game's wake asks again. */
  private think(bucket: number, game: Shown): void {
    const { id, kind, rules, state } = game;
    const { thinkers, time, log } = this.parts;
    const [at, think] = [rules.thinksAt?.(state), thinkers[kind]];
    if (at === undefined || !think || this.thinkingAbout.has(id)) return;
    this.thinkingAbout.add(id);
    const thought = Promise.all([think(game), sleep(time, Math.max(0, at - time.now()))])
      .finally(() => this.thinkingAbout.delete(id))
      .then(async ([action]) => {
        let latest = game;
        const { type } = await this.actAsBot(bucket, id, (found) => {
          latest = found;
          return action;
        });
        // A step that was made meanwhile found this thought in its way.
        if (type === 'ignored' && !isDeepStrictEqual(latest.state, state))
          this.think(bucket, latest);
      })
      .catch((error: unknown) => log.warn(error, 'The computer could not move; it will try again'))
      .finally(() => this.thoughts.delete(thought));
    this.thoughts.add(thought);
  }
}
