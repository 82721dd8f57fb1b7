import { expect, test } from 'vitest';
import { Auditor } from '../simulation/auditor.ts';
import { Crowd } from '../simulation/crowd.ts';
import { World } from '../simulation/world.ts';

test('a week after their end games are gone, and only their results remain', async () => {
  const world = new World(1);
  world.isCalm = true;
  const crowd = new Crowd(world, new Auditor(world));
  for (let action = 0; action < 1000; action++) {
    crowd.act();
    await world.time.advance(60);
  }
  await world.time.advance(60_000);
  const keys = () => world.store.buckets.flatMap(({ documents }) => [...documents.keys()]);
  const kinds = () => new Set(keys().map((key) => key.split(':')[0]));
  const tallies = keys().filter((key) => key.startsWith('tally'));

  // Daily games and the computer's end after a day or so, if the bot is up at each deadline.
  for (;;) {
    const due = await world.store.due(world.time.now() + 2 * 24 * 3_600_000, 999);
    const at = Math.min(...due.flatMap(({ key, at }) => (key.startsWith('game:') ? at : [])));
    if (at === Infinity) break;
    if (at - world.time.now() > 60_000) await world.time.leap(at - world.time.now() - 30_000);
    await world.time.advance(60_000);
  }
  await world.time.leap(4 * 24 * 3_600_000);
  expect(kinds()).toContain('game');
  await world.time.leap(4 * 24 * 3_600_000);
  const lasting = [
    'job',
    'shard',
    'server',
    'tally',
    'record',
    'pair',
    'history',
    'settings',
    'preferences',
  ];
  expect([...kinds()].filter((kind) => !lasting.includes(kind))).toEqual([]);
  expect(keys()).toEqual(expect.arrayContaining(tallies));
  const wakes = await world.store.due(Infinity, 999);
  expect(wakes.filter(({ key }) => !/^(record|settings):/.test(key))).toMatchObject([
    { key: 'job:pruneServers:servers' },
  ]);
});
