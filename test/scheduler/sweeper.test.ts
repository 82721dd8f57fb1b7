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
async function startSweeping() {
  const [time, store] = [new FakeTime(), new MemoryStore()];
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
  new Sweeper(sleepers, { store, time, log, uptime, meter: unmetered } as never).start();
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
  return Object.assign(scene, { plan, planUnheard, store, uptime, connections });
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
  scene.isFull = false;
  await scene.time.advance(5000);
  expect(scene.said).toEqual(['The store is failing; still trying', 'The store works again']);
  expect(scene.woken).toEqual(['game:quick']);
});

/** Past the watchful time after its start, with the next scan an hour away. */
async function startResting() {
  const scene = await startSweeping();
  await scene.time.advance(45_000);
  await scene.time.leap(2 * HOUR);
  return scene;
}

test('an idle hour costs 120 reads and one scan, and writes nothing', async () => {
  const { time, store, plan } = await startResting();
  await plan(3, ['game:daily'], 24 * HOUR);
  const methods = ['read', 'nextWakes', 'due', 'commit'] as const;
  const spies = methods.map((method) => vi.spyOn(store, method));
  await time.advance(HOUR);
  expect(spies.map(({ mock }) => mock.calls.length)).toEqual([120, 1, 0, 0]);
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

test("others' wakes are found after a lapse, a signature, or at most an hour", async () => {
  const { time, store, uptime, planUnheard, woken } = await startResting();
  await planUnheard('game:unsigned');
  await time.advance(HOUR);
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
});

test('a clock that is set back does not stop the look for others', async () => {
  const { time, store, planUnheard, woken } = await startResting();
  await time.leap(-HOUR / 2);
  await planUnheard('game:signed');
  await new Presence(store).sign();
  await time.advance(31_000);
  expect(woken).toEqual(['game:signed']);
});
