import { expect, test } from 'vitest';
import { Watchers } from '../../src/play/watchers.ts';
import { Hints } from '../../src/store/hints.ts';

test('a watcher catches up after a gap in the hints, and is told no state twice', async () => {
  const [hints, told] = [new Hints(), [] as unknown[]];
  let state = 'first';
  const games = { get: async () => ({ state }) };
  new Watchers({ store: hints, games } as never).add(0, '1', (game) => told.push(game?.state));
  await new Promise(setImmediate);
  state = 'second';
  for (let gap = 0; gap < 2; gap++) {
    hints.tellOfGap();
    await new Promise(setImmediate);
  }
  expect(told).toEqual(['first', 'second']);
});
