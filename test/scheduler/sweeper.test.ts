import { pino } from 'pino';
import { expect, test, vi } from 'vitest';
import { kinds } from '../../src/app/documents.ts';
import { unmetered } from '../../src/base/meter.ts';
import { sleep } from '../../src/base/time.ts';
import { ShardConnections } from '../../src/discord/shard-connections.ts';
import { Uptime } from '../../src/play/uptime.ts';
import { Presence } from '../../src/scheduler/presence.ts';
import { Sweeper } from '../../src/scheduler/sweeper.ts';
import { Hints } from '../../src/store/hints.ts';
import { type Due, StoreError } from '../../src/store/store.ts';
import { FakeTime } from '../simulation/fake-time.ts';
import { MemoryStore } from '../simulation/memory-store.ts';
import { change } from '../store/contract.ts';

/** Each wake waits 4 s on Discord, but for `game:quick`. */
async function startSweeping(hearsOthers = false) {
  const [time, store] = [new FakeTime(), new MemoryStore()];
  store.hearsOthers = hearsOthers;
  const watch = vi.spyOn(store, 'watch');
  const scene = { time, woken: [] as string[], said: [] as string[], isFull: false };
  const wake = async (_: unknown, { bucket, key }: Due) => {
    if (scene.isFull) throw new StoreError('Full');
    scene.woken.push(key);
    await store.commit(bucket, change({ wakes: { [key]: undefined } }));
    if (key !== 'game:quick') await sleep(time, 4000);
  };
  const log = pino({}, { write: (line) => void scene.said.push(JSON.parse(line).msg) });
  const connections = new ShardConnections(time, 1);
  const uptime = new Uptime(time, connections);
  const sleepers = kinds.map((kind) => ({ ...kind, onWake: wake }));
  const sweeper = new Sweeper(sleepers, { store, time, log, uptime, meter: unmetered } as never);
  sweeper.start();
  await new Promise(setImmediate);
  const plan = (bucket: number, keys: string[], inMs: number) => {
    const wakes = Object.fromEntries(keys.map((key) => [key, time.now() + inMs]));
    return store.commit(bucket, change({ wakes }));
  };
  /** As another process would, so that this one does not hear of it. */
  const planUnheard = async (key: string) => {
    const tell = vi.spyOn(Hints.prototype, 'tell').mockImplementation(() => {});
    await plan(9, [key], 0);
    tell.mockRestore();
  };
  const tellOfGap = () => watch.mock.lastCall?.[1]?.();
  return Object.assign(scene, {
    plan,
    planUnheard,
    tellOfGap,
    sweeper,
    store,
    uptime,
    connections,
  });
}

const HOUR = 3_600_000;

const burstOf = (kind: string) => Array.from({ length: 800 }, (_, id) => `${kind}:${id}`);

test.each([
  ['reminder', 1, 1500],
  ['game', 1, 1010],
  ['game', 0, 1005],
  ['game', 0, 1500],
])('800 slow %s wakes do not delay one in bucket %i, due at %i ms', async (kind, bucket, at) => {
  const { time, plan, woken } = await startSweeping();
  await plan(0, burstOf(kind), 1010);
  await plan(bucket, ['game:quick'], at);
  await time.advance(at + 200);
  expect(woken).toContain('game:quick');
  await time.advance(25_000);
  expect(woken.toSorted()).toEqual([...burstOf(kind), 'game:quick'].sort());
});

test("reminders keep under Discord's 50 a second, and servers take turns", async () => {
  const { time, plan, woken } = await startSweeping();
  await plan(0, burstOf('reminder'), 100);
  await plan(1, ['reminder:other'], 900);
  await time.advance(1100);
  expect(woken).toContain('reminder:other');
  expect(woken).toHaveLength(40);
});

test('a store that reads but cannot write is reported once, and once when it mends', async () => {
  const scene = await startSweeping();
  scene.isFull = true;
  await scene.plan(0, ['game:quick'], 0);
  await scene.time.advance(5000);
  expect(scene.sweeper.overdue).toBe(1);
  scene.isFull = false;
  await scene.time.advance(5000);
  expect(scene.sweeper.overdue).toBe(0);
  expect(scene.said).toEqual(['The store is failing; still trying', 'The store works again']);
  expect(scene.woken).toEqual(['game:quick']);
});

/** Past the search that follows its start. */
async function startResting(hearsOthers = false) {
  const scene = await startSweeping(hearsOthers);
  await scene.time.advance(45_000);
  await scene.time.leap(2 * HOUR);
  const methods = ['read', 'nextWakes', 'due', 'commit'] as const;
  const spies = methods.map((method) => vi.spyOn(scene.store, method));
  return Object.assign(scene, { calls: () => spies.map(({ mock }) => mock.calls.length) });
}

test.each([
  [60, 'with', true],
  [120, 'without', false],
])("an idle hour costs %i reads %s others' hints, and nothing else", async (reads, _, hears) => {
  const { time, plan, calls } = await startResting(hears);
  await plan(3, ['game:daily'], 24 * HOUR);
  await time.advance(HOUR);
  expect(calls()).toEqual([reads, 0, 0, 1]);
});

test('a near wake that is moved in time costs no question', async () => {
  const { time, plan, calls } = await startResting(true);
  await plan(3, ['game:quick'], 5000);
  await time.advance(100);
  await plan(3, ['game:quick'], HOUR);
  await time.advance(10_000);
  expect(calls()).toEqual([0, 0, 0, 2]);
});

test('a process that came and went with all its hints lost is found by its signature', async () => {
  const { time, store, planUnheard, woken } = await startResting(true);
  await new Presence(store).sign();
  await planUnheard('game:left');
  await time.advance(61_000);
  expect(woken).toEqual(['game:left']);
});

test.each([0, 700, 2600, 100_000])('at rest, a wake in %i ms is taken on time', async (inMs) => {
  const { time, plan, woken } = await startResting();
  await plan(3, ['game:quick'], inMs);
  await time.advance(inMs - 1);
  expect(woken).toEqual([]);
  await time.advance(201);
  expect(woken).toEqual(['game:quick']);
});

test.each([
  ['up', 'the process rested', 0],
  ['down', 'the machine slept', 60_000],
])('a deadline is judged %s if %s until then', async (verdict, _, sleptMs) => {
  const { time, plan, uptime, connections, woken } = await startResting();
  connections.shardUp(0);
  await time.advance(2000);
  const deadline = time.now() + 50_000;
  await plan(3, ['game:quick'], 50_000);
  await (sleptMs > 0 ? time.leap(sleptMs) : time.advance(50_200));
  connections.shardAnswered(0);
  expect(woken).toEqual(['game:quick']);
  expect(uptime.at({ channelId: '1' }, deadline)).toBe(verdict);
});

test("others' wakes are found after a lapse, a signature, a gap, or at most a day", async () => {
  const { time, store, uptime, planUnheard, tellOfGap, woken } = await startResting();
  await planUnheard('game:unsigned');
  await time.leap(24 * HOUR);
  expect(woken).toEqual(['game:unsigned']);

  await planUnheard('game:signed');
  await new Presence(store).sign();
  await time.advance(31_000);
  expect(woken).toContain('game:signed');

  await time.leap(HOUR);
  await planUnheard('game:lapse');
  uptime.storeDown();
  await time.advance(1000);
  expect(woken).toContain('game:lapse');
  expect(uptime.isStoreUp).toBe(true);

  await time.leap(HOUR);
  await planUnheard('game:gap');
  tellOfGap();
  await time.advance(200);
  expect(woken).toContain('game:gap');
});

test('a clock that is set back does not stop the look for others', async () => {
  const { time, store, planUnheard, woken } = await startResting();
  await time.leap(-HOUR / 2);
  await planUnheard('game:signed');
  await new Presence(store).sign();
  await time.advance(31_000);
  expect(woken).toEqual(['game:signed']);
});
