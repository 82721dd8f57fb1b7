import { expect, test } from 'vitest';
import { Watchers } from '../../src/play/watchers.ts';
import { Hints } from '../../src/store/hints.ts';
import { FakeTime } from '../simulation/fake-time.ts';

const rules = { clock: { deadline: () => undefined } };

test('a watcher catches up after a gap in the hints, and is told no state twice', async () => {
  const [hints, told] = [new Hints(), [] as unknown[]];
  let state = 'first';
  const games = { get: async () => ({ state, rules }) };
  new Watchers({ store: hints, games, time: new FakeTime() } as never).add(0, '1', (game) =>
    told.push(game?.state),
  );
  await new Promise(setImmediate);
  state = 'second';
  for (let gap = 0; gap < 2; gap++) {
    hints.tellOfGap();
    await new Promise(setImmediate);
  }
  expect(told).toEqual(['first', 'second']);
});

test.each([
  { what: 'a read fails', hearsOthers: true, failures: 2, withinMs: 2000 },
  { what: 'no hints come from other processes', hearsOthers: false, failures: 0, withinMs: 1000 },
  { what: 'a hint is lost', hearsOthers: true, failures: 0, withinMs: 60_000 },
])('a watcher catches up when $what, and reads nothing once it has left', async (row) => {
  const [time, told] = [new FakeTime(), [] as unknown[]];
  let [state, reads] = ['first', 0];
  const get = async () => {
    if (++reads <= row.failures) throw new Error('The store is down');
    return { state, rules };
  };
  const store = { watch: new Hints().watch, hearsOthers: row.hearsOthers };
  const watchers = new Watchers({ store, games: { get }, time, log: { warn() {} } } as never);
  const leave = watchers.add(0, '1', (game) => told.push(game?.state));
  await new Promise(setImmediate);
  state = 'second';
  await time.advance(row.withinMs);
  expect(told.at(-1)).toBe('second');

  leave();
  const readsBefore = reads;
  await time.advance(120_000);
  expect(reads).toBe(readsBefore);
});

test('with no hints, a timeout after a long think is told within two seconds', async () => {
  const [time, told] = [new FakeTime(), [] as unknown[]];
  const dueAt = time.now() + 180_000;
  const get = async () => ({
    state: time.now() > dueAt + 400 ? 'over' : 'live',
    rules: { clock: { deadline: () => dueAt } },
  });
  const store = { watch: new Hints().watch, hearsOthers: false };
  new Watchers({ store, games: { get }, time } as never).add(0, '1', (game) =>
    told.push(game?.state),
  );
  await new Promise(setImmediate);
  await time.advance(182_000);
  expect(told).toEqual(['live', 'over']);
});
