// Points and closing, on a real Redis and a clock that the test sets.
import { expect, onTestFinished, test } from 'vitest';
import { kinds, records } from '../../src/app/documents.ts';
import { settingsKey, settingsKind } from '../../src/discord/server-settings.ts';
import { closeSeason } from '../../src/features/seasons/close.ts';
import { readTable } from '../../src/features/seasons/table.ts';
import { keys } from '../../src/records/keys.ts';
import { podiumKind } from '../../src/records/podium.ts';
import { earningsKind } from '../../src/records/season-documents.ts';
import { addDailySolve, followZone } from '../../src/records/season-points.ts';
import { forget } from '../../src/scheduler/jobs/forget.ts';
import { EmbeddedStore } from '../../src/store/embedded/store.ts';
import { connectRedis } from '../../src/store/redis/connection.ts';
import { RedisStore } from '../../src/store/redis/store.ts';
import { bucketOf, type Store } from '../../src/store/store.ts';
import { Transaction, transact } from '../../src/store/transaction.ts';
import { silent } from '../support/bots.ts';
import { hasRedis, RedisServer } from '../support/redis-server.ts';
import { tempFolder } from '../support/scratch.ts';
import { storedText } from '../support/stored.ts';

const GUILD = '300';
const bucket = bucketOf(GUILD);
const JANUARY = { bucket, key: keys.season(GUILD, '2027-01'), at: 0 };
const personOf = (id: number) => ({ id: `${id}`, name: `Player${id}` });

async function club() {
  const redis = hasRedis && (await RedisServer.start(onTestFinished));
  const store: Store = redis
    ? new RedisStore(await connectRedis(redis.url, silent), 'fours')
    : new EmbeddedStore(tempFolder(onTestFinished));
  onTestFinished(() => store.close());
  let [now, zone] = [Date.parse('2027-01-15T12:00Z'), 'UTC'];
  const parts = { store, log: silent, time: { now: () => now, after: () => () => {} } };
  const solveIn = (transaction: Transaction, id: number, tries = 1, day = 1) =>
    addDailySolve(transaction, { guildId: GUILD, player: personOf(id), day, tries }, zone, now);
  return {
    store,
    parts,
    solveIn,
    setTime: (time: string) => {
      now = Date.parse(time);
    },
    moveTo: (to: string) =>
      transact(store, bucket, async (transaction) => {
        zone = to;
        transaction.put(settingsKind, settingsKey(GUILD), { timezone: to });
        await followZone(transaction, { guildId: GUILD, to, now });
      }),
    solve: (id: number, tries?: number, day?: number) =>
      transact(store, bucket, (transaction) => solveIn(transaction, id, tries, day)),
    table: async (month: string) =>
      (await readTable(store, GUILD, month)).map(({ person, points }) => [person.id, points]),
    podium: () => new Transaction(store, bucket).get(podiumKind, keys.podium(GUILD, '2027-01')),
    wakes: async () =>
      (await store.due(Number.MAX_SAFE_INTEGER, 9)).map(({ at }) => new Date(at).toISOString()),
    forget: (id: number, through: Store = store) =>
      forget(
        {
          ...parts,
          store: through,
          kinds,
          records,
          listServers: async () => new Set(),
          isInServer: async () => true,
        },
        { type: 'forget', subject: `${id}` },
      ),
  };
}

test('a day counts once, and solvers never make each other try again', async () => {
  const { store, solve, solveIn, table } = await club();
  expect([await solve(1, 2), await solve(1, 1), await solve(1, 1, 2)]).toEqual([2, 0, 3]);
  const together = Array.from({ length: 50 }, () => new Transaction(store, bucket));
  await Promise.all(together.map((transaction, at) => solveIn(transaction, 100 + at)));
  expect(await Promise.all(together.map((one) => store.commit(bucket, one)))).not.toContain(false);
  expect(await table('2027-01')).toHaveLength(51);
});

test('a season closes once, whoever tries, and then costs nothing', async () => {
  const { parts, solve, setTime, podium, wakes } = await club();
  for (const [id, tries] of [1, 1, 2, 3].entries()) await solve(id, tries);
  await closeSeason(parts, JANUARY);
  expect([await podium(), await wakes()]).toEqual([undefined, ['2027-02-01T00:00:00.000Z']]);

  setTime('2027-06-10T00:00Z');
  await Promise.all([1, 2, 3].map(() => closeSeason(parts, JANUARY)));
  expect(await podium()).toEqual({
    of: { month: '2027-01' },
    endedAt: Date.parse('2027-02-01T00:00Z'),
    players: 4,
    steps: [
      { place: 1, points: 3, people: [personOf(1), personOf(0)] },
      { place: 3, points: 2, people: [personOf(2)] },
    ],
  });
  expect(await wakes()).toEqual([]);
});

test('a solve that is still on its way at the close goes into the next season', async () => {
  const { store, parts, solve, solveIn, setTime, table } = await club();
  await solve(1);
  const slow = new Transaction(store, bucket);
  await solveIn(slow, 2);
  setTime('2027-02-01T00:00Z');
  await closeSeason(parts, JANUARY);
  expect(await store.commit(bucket, slow)).toBe(false);
  // On a machine whose clock is behind.
  setTime('2027-01-31T23:59:59Z');
  await solve(2);
  expect([await table('2027-01'), await table('2027-02')]).toEqual([[['1', 3]], [['2', 3]]]);
});

test('a season ends with its month in the new zone, and never opens again', async () => {
  const { parts, solve, setTime, moveTo, table, podium, wakes } = await club();
  await solve(1);
  await moveTo('America/Sao_Paulo');
  expect(await wakes()).toEqual(['2027-02-01T03:00:00.000Z']);
  setTime('2027-01-31T20:00Z');
  await moveTo('Asia/Tokyo');
  expect(await wakes()).toEqual(['2027-01-31T15:00:00.000Z']);
  await closeSeason(parts, JANUARY);
  const closed = await podium();

  await moveTo('-08:00');
  await solve(2);
  expect(await wakes()).toEqual(['2027-03-01T08:00:00.000Z']);
  expect([await podium(), await table('2027-02')]).toEqual([closed, [['2', 3]]]);
});

test('hundreds of equals are all counted, and the podium stays small', async () => {
  const { store, parts, solveIn, setTime, podium } = await club();
  await transact(store, bucket, async (transaction) => {
    for (let id = 0; id < 300; id++) await solveIn(transaction, id, id < 290 ? 1 : 2);
  });
  setTime('2027-02-01T00:00Z');
  await closeSeason(parts, JANUARY);
  const { steps = [], players } = (await podium()) ?? {};
  expect(steps.map(({ people, others }) => [people.length, others])).toEqual([[25, 265]]);
  expect(players).toBe(300);
});

test('a corrupt document stops neither a solve nor the close', async () => {
  const { store, parts, solve, setTime, podium } = await club();
  for (const id of [1, 2]) await solve(id);
  await transact(store, bucket, async (transaction) => {
    transaction.put(earningsKind, keys.earnings(GUILD, '2027-01', '2'), undefined);
    transaction.documents.set(keys.earnings(GUILD, '2027-01', '2'), '{');
  });
  expect(await solve(2, 1, 2)).toBe(0);
  setTime('2027-02-01T00:00Z');
  await closeSeason(parts, JANUARY);
  expect((await podium())?.steps).toEqual([{ place: 1, points: 3, people: [personOf(1)] }]);
});

test('someone who is being forgotten as the season closes is on no podium', async () => {
  const { store, parts, solve, setTime, podium, forget: forgetThrough } = await club();
  await solve(424242);
  setTime('2027-02-01T00:00Z');
  // The season closes just after the job has listed their documents.
  const racing: Store = Object.create(store, {
    ranked: {
      async value(...args: Parameters<Store['ranked']>) {
        const listed = await store.ranked(...args);
        if (args[0] === bucket) await closeSeason(parts, JANUARY);
        return listed;
      },
    },
  });
  await forgetThrough(424242, racing);
  expect((await podium())?.steps[0]?.people).toEqual([{ id: 'forgotten', name: '' }]);
  expect(await storedText(store)).not.toContain('424242');
});
