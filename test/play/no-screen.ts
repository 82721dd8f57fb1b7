import { pino } from 'pino';
import { unmetered } from '../../src/base/meter.ts';
import { tournamentOf } from '../../src/features/tournaments/index.ts';
import { connect4 } from '../../src/games/connect4/index.ts';
import { onShown } from '../../src/play/clocks.ts';
import type { Display } from '../../src/play/display.ts';
import { GameStore } from '../../src/play/game-store.ts';
import { keepRecords } from '../../src/play/keep-records.ts';
import { bucketAt } from '../../src/play/place.ts';
import { Play, type PlayParts } from '../../src/play/play.ts';
import { Queue } from '../../src/play/queue.ts';
import { reportKind } from '../../src/play/reports.ts';
import type { StoredGame } from '../../src/play/stored-game.ts';
import { Uptime } from '../../src/play/uptime.ts';
import { recordKinds } from '../../src/records/documents.ts';
import { Sweeper } from '../../src/scheduler/sweeper.ts';
import type { Due } from '../../src/store/store.ts';
import { transact } from '../../src/store/transaction.ts';
import { FakeTime } from '../simulation/fake-time.ts';
import { MemoryStore } from '../simulation/memory-store.ts';

export const tournament = tournamentOf(connect4.chat.title);
export const place = { guildId: '301', channelId: '401' };

type Shown = StoredGame & { showAt?: number; checkedFor?: number };

/** The least that a screen can be: it shows whatever it is given, and never loses it. */
const display: Display<Shown> = {
  adopt: (game) => game,
  check() {},
  owe: (_, game, { now, showAt = now + 5000 }) => ({ ...game, showAt }),
  sightOf: ({ showAt, checkedFor }) => ({
    isShown: showAt === undefined,
    confirmBy: showAt,
    hasAppeared: 'yes',
    checkedFor,
  }),
  askToCheck: (game, checkedFor) => ({ ...game, checkedFor }),
  wakeAt: () => Infinity,
  onWake: () => undefined,
  notify() {},
  linkTo: ({ id }) => `/games/${id}`,
};

/** The core, running by itself on a clock that a test winds. */
export async function startCore(thinkers: PlayParts<Shown>['thinkers'] = {}) {
  const [time, store] = [new FakeTime(), new MemoryStore()];
  const records = recordKinds([connect4, tournament]);
  const games = new GameStore([connect4, tournament], display, [keepRecords(records)]);
  const since = time.now();
  const uptime = new Uptime(time, {
    spanOf: () => ({ since, until: time.now() }),
    askForProof: () => time.now(),
    lastBeganAt: since,
  });
  const errors: string[] = [];
  const log = pino({ level: 'warn' }, { write: (line) => void errors.push(line) });
  const parts = { time, store, games, uptime, log, meter: unmetered };
  const play: Play<Shown> = new Play({
    ...parts,
    queue: new Queue(),
    roll: () => 1,
    thinkers: { ...thinkers, tournament: async () => ({ type: 'begin', ratings: {} }) },
    show: ({ id, checkedFor, state }) =>
      transact(store, bucketAt(place), async (transaction) => {
        const shown = { ...((await games.get(transaction, id)) as Shown), showAt: undefined };
        const isCheck = checkedFor === shown.rules.clock.deadline(state);
        games.put(transaction, isCheck ? shown : onShown(shown, time.now()));
      }),
  });
  const kinds = [
    { ...games.kind, onWake: (_: unknown, due: Due) => play.wake(due) },
    { ...reportKind, onWake: (_: unknown, due: Due) => play.deliverReport(due) },
  ];
  new Sweeper(kinds, parts).start();
  await new Promise(setImmediate);
  return { play, time, errors };
}
