import type { APIInteraction } from 'discord.js';
import { pino } from 'pino';
import { assemble } from '../../src/app/assemble.ts';
import { unmetered } from '../../src/base/meter.ts';
import { sleep, type Time } from '../../src/base/time.ts';
import type { Api, ApiRequest, ApiResult } from '../../src/discord/api.ts';
import { Lookahead } from '../../src/games/connect4/engine/lookahead.ts';
import { EngineUnavailable } from '../../src/games/connect4/worker/client.ts';
import { Hints } from '../../src/store/hints.ts';
import { type Store, StoreError } from '../../src/store/store.ts';
import type { Live } from '../../src/web/live/live.ts';
import { Subscription } from './subscription.ts';
import type { World } from './world.ts';

const STORE_TIMEOUT_MS = 1000;

/** The real bot behind unreliable wires. After a crash it does nothing, but what it sent still lands. */
export class BotProcess {
  isAlive = true;
  /** The interactions for which Discord failed or dawdled, so that an answer is not owed. */
  readonly unlucky = new Set<string>();
  readonly subscription: Subscription;
  readonly hear: (payload: APIInteraction) => void;
  readonly live: Live | undefined;
  /** The way to tell each page that it serves of its death. */
  readonly lines = new Set<() => void>();
  /** So many of its next reads fail. */
  failingReads = 0;

  constructor(private readonly world: World) {
    const time: Time = {
      now: () => world.time.now(),
      after: (ms, call) => world.time.after(ms, () => this.isAlive && call()),
    };
    const write = (line: string) => {
      const { err } = JSON.parse(line);
      if (err?.type !== 'StoreError') world.broken(`The bot logged an error: ${line}`);
    };
    const ask = <T>(act: () => Promise<T>) => this.askStore(time, act);
    const hints = new Hints();
    this.subscription = new Subscription(world, hints, time);
    const { peers } = this.subscription;
    const real = world.store;
    const store: Store = {
      read: (...args) => {
        if (this.failingReads === 0) return ask(() => real.read(...args));
        this.failingReads--;
        world.stumble();
        return Promise.reject(new StoreError('Simulated failure'));
      },
      commit: (bucket, change) => {
        const message = peers.messageFor(bucket, change);
        const commit = ask(async () => {
          const isApplied = await real.commit(bucket, change);
          if (isApplied && message) this.subscription.send(message);
          return isApplied;
        });
        return hints.tellAfter(bucket, change, commit);
      },
      watch: hints.watch,
      get hearsOthers() {
        return peers.areHeard;
      },
      ranked: (...args) => ask(() => real.ranked(...args)),
      placeOf: (...args) => ask(() => real.placeOf(...args)),
      due: (...args) => ask(() => real.due(...args)),
      nextWakes: (...args) => ask(() => real.nextWakes(...args)),
      documents: () => real.documents(),
      replace: (...args) => real.replace(...args),
      close: () => real.close(),
    };
    const api: Api = (request) => this.askDiscord(time, request);
    const think = async (moves: string) => {
      await sleep(time, world.chance.between(1, world.mishap(0.05) ? 15_000 : 300));
      if (world.mishap(0.02)) throw new EngineUnavailable('Simulated failure');
      return world.chance.pick(new Lookahead(moves).openColumns());
    };
    const { router, sweeper, connections, jobs, live } = assemble({
      store,
      api,
      engine: {
        chooseMove: think,
        hint: async (moves: string) => ({ column: await think(moves), value: 0 }),
        // Here a puzzle is only a way to earn points.
        judgePuzzleMove: async () => ({ type: 'solved' }),
      } as never,
      time,
      roll: (sides) => world.chance.between(1, sides),
      log: pino({ level: 'error' }, { write }),
      draw: (sprite) => sprite.fallback,
      applicationId: '1',
      listServers: async () => world.servers,
      meter: unmetered,
      isInServer: async (id) => world.servers.has(id),
      shardCount: 1,
      turnSeconds: 12,
      idleSeconds: 20,
      page: world.hasPage ? { url: 'https://fours.example', passes: world.passes } : undefined,
    });
    this.live = live;
    this.hear = (payload) => this.isAlive && router.hear(payload);
    connections.sendHeartbeat = (shard) =>
      world.overGateway(world.chance.between(20, 60), () => connections.shardAnswered(shard));
    connections.shardUp(0);
    sweeper.start();
    jobs.begin().catch(() => {});
  }

  private askStore<T>(time: Time, act: () => Promise<T>) {
    const { world } = this;
    const { chance } = world;
    const mishap = (probability: number) => !world.isStoreSteady && world.mishap(probability);
    world.storeQuestions++;
    return new Promise<T>((resolve, reject) => {
      const askedAt = time.now();
      const fail = () => {
        world.stumble();
        reject(new StoreError('Simulated failure'));
      };
      if (world.isStoreDown || mishap(0.002)) {
        time.after(1, fail);
        return;
      }
      // A command that has timed out may still run.
      const cancelTimeout = time.after(STORE_TIMEOUT_MS, fail);
      world.time.after(mishap(0.004) ? chance.between(20, 2500) : chance.between(0, 3), () => {
        void act().then((result) => {
          cancelTimeout();
          if (time.now() - askedAt > 3) world.stumble();
          if (mishap(0.003)) fail();
          else if (this.isAlive) resolve(result);
        });
      });
    });
  }

  private askDiscord(time: Time, request: ApiRequest) {
    const { world } = this;
    const { chance } = world;
    const [, root, id = ''] = request.route.split('/');
    const mishap = (probability: number) => {
      const happens = world.mishap(probability);
      if (happens) this.unlucky.add(id);
      return happens;
    };
    return new Promise<ApiResult>((resolve) => {
      const fail = () => resolve({ status: 'failed' });
      const cancelTimeout = time.after(root === 'interactions' ? 1250 : 4000, fail);
      world.time.after(mishap(0.03) ? chance.between(200, 7000) : chance.between(10, 40), () => {
        const result = mishap(0.02) ? undefined : world.discord.handle(request);
        const isLost = !result || mishap(0.02);
        time.after(chance.between(5, 20), () => {
          cancelTimeout();
          resolve(isLost ? { status: 'failed' } : result);
        });
      });
    });
  }
}
