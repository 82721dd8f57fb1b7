import { expect, test } from 'vitest';
import { kinds, records } from '../../src/app/documents.ts';
import { indexes, keys } from '../../src/records/keys.ts';
import { NEWCOMER } from '../../src/records/rating.ts';
import { eraseListed } from '../../src/scheduler/jobs/erase.ts';
import { bucketOf } from '../../src/store/store.ts';
import { transact } from '../../src/store/transaction.ts';
import { Auditor } from '../simulation/auditor.ts';
import { VISITED } from '../simulation/channels.ts';
import { Crowd } from '../simulation/crowd.ts';
import { World } from '../simulation/world.ts';
import { buttonId } from '../support/reading.ts';

const DAY = 24 * 3_600_000;

async function busyWorld(seed: number, joined = ['301', '302']) {
  const world = new World(seed);
  for (const id of world.servers) if (!joined.includes(id)) world.servers.delete(id);
  world.isCalm = true;
  const auditor = new Auditor(world);
  const crowd = new Crowd(world, auditor);
  for (let action = 0; action < 1500; action++) {
    crowd.act();
    await world.time.advance(60);
  }
  await world.time.advance(1000);
  // Erasing is meant to upset the books.
  auditor.books.settle = () => [];
  const everything = () =>
    JSON.stringify(
      world.store.buckets.map(({ documents, rankings }) => [
        [...documents].filter(([key]) => !key.startsWith('shard')),
        [...rankings].map(([name, members]) => [name, [...members.keys()]]),
      ]),
    );
  return { world, crowd, auditor, everything };
}

test.each([1, 2, 3])(
  'forgetting leaves no trace, through crashes and faults (seed %i)',
  async (seed) => {
    const { world, crowd, auditor, everything } = await busyWorld(seed);
    const trace = /user201|(?<![\d.])201(?![\d.])(?=[":])/;
    const othersTotals = () =>
      world.store.buckets
        .flatMap(({ documents }) => [...documents])
        .filter(([key]) => /^record:\d+:20[2-5]$/.test(key))
        .flatMap(([, text]) => Object.values<number>(JSON.parse(text).counts.connect4 ?? {}))
        .reduce((sum, results) => sum + results, 0);
    const before = othersTotals();
    expect(before).toBeGreaterThan(0);
    expect(everything()).toMatch(trace);

    const message = { id: '1', channelId: '401', content: '', components: [], flags: 64 };
    world.discord.messages.set('1', message);
    auditor.books.leavers.add('201');
    crowd.send('201', '401', { type: 3, data: { custom_id: '/forget-me:delete' }, message }, '1');
    await world.time.advance(50);
    world.isCalm = false;
    for (let step = 0; step < 1500; step++) {
      world.stir();
      await world.time.advance(20);
    }
    world.isCalm = true;
    await world.time.advance(60_000);
    expect(everything()).not.toMatch(trace);
    expect(othersTotals()).toBeGreaterThanOrEqual(before);
    expect(world.firstBreak).toBeUndefined();
  },
);

test('forgetting spares a game that was started after it was asked for', async () => {
  const world = new World(1);
  world.isCalm = true;
  const crowd = new Crowd(world, new Auditor(world));
  const games = () =>
    [...world.store.bucket(bucketOf('301')).documents].filter(([key]) => key.startsWith('game:'));
  const startDice = (channel: string) =>
    crowd.send('201', channel, { type: 2, data: { type: 1, name: 'dice' } });
  startDice('401');
  await world.time.advance(1010);
  world.store.onCommit = () => {};
  const message = { id: '1', channelId: '401', content: '', components: [], flags: 64 };
  world.discord.messages.set('1', message);
  crowd.send('201', '401', { type: 3, data: { custom_id: '/forget-me:delete' }, message }, '1');
  startDice('402');
  await world.time.advance(100);
  expect(games().map(([, text]) => text.includes('user201'))).toEqual([true, true]);
  await world.time.advance(5000);
  expect(games().map(([, text]) => text.includes('user201'))).toEqual([false, true]);
  expect(await world.store.read(bucketOf('201'), ['job:forget:201'])).toEqual([undefined]);
});

test("a server's data goes 30 days after the bot's removal, and no other server's does", async () => {
  const { world, crowd, everything } = await busyWorld(4);
  crowd.send('201', VISITED, { type: 2, data: { type: 1, name: 'dice' } });
  await world.time.advance(500);
  const dice = [...world.discord.messages.values()].find(({ channelId }) => channelId === VISITED);
  if (!dice) throw new Error('The visit posted no game');
  crowd.send(
    '201',
    VISITED,
    { type: 3, data: { custom_id: buttonId(dice, 'Keep all') }, message: dice },
    dice.id,
  );
  await world.time.advance(60_000);
  // The computer puts its games away after a day, if the bot is up then.
  await world.time.leap(DAY - 300_000);
  await world.time.advance(300_000);
  const passDays = async (days: number) => {
    for (let day = 0; day < days; day++) await world.time.leap(DAY);
  };

  world.servers.clear();
  await passDays(20);
  world.servers.add('301');
  await passDays(10);
  expect(everything()).toContain('record:302:');
  await passDays(2);
  expect(everything()).not.toMatch(/[:"]302[:"]|[:"]403[:"]/);
  expect(everything()).toContain('record:301:');
  expect(everything()).toContain('record:303:201');
});

test("a server's settings go after the bot's removal, though nobody ever played there", async () => {
  const world = new World(1);
  world.isCalm = true;
  const crowd = new Crowd(world, new Auditor(world));
  world.store.onCommit = () => {};
  const settings = async () => (await world.store.read(bucketOf('301'), ['settings:301']))[0];
  crowd.send('201', '401', {
    type: 2,
    data: { type: 1, name: 'settings', options: [{ name: 'pace', type: 3, value: 'daily' }] },
    member: { user: { id: '201', username: 'user201' }, permissions: '32' },
  });
  await world.time.advance(5000);
  expect(await settings()).toContain('daily');
  world.servers.clear();
  for (let day = 0; day < 33; day++) await world.time.leap(DAY);
  expect(await settings()).toBeUndefined();
});

test('a server that has the commands but never had the bot keeps its data', async () => {
  const { world, everything } = await busyWorld(5, ['301']);
  for (let day = 0; day < 33; day++) await world.time.leap(DAY);
  expect(everything()).toContain('record:302:');
});

test('erasing more than one commit can hold is finished by a job', async () => {
  const world = new World(1);
  world.isCalm = true;
  const bucket = bucketOf('301');
  await transact(world.store, bucket, async (transaction) => {
    for (let user = 0; user < 600; user++) {
      const duels = {
        connect4: { rating: { ...NEWCOMER, rating: user }, streak: 0, bestStreak: 0 },
      };
      const record = { name: 'Player', counts: {}, best: {}, duels };
      transaction.put(records.record, keys.record('301', `${user}`), record);
    }
    transaction.delete(records.record, keys.record('301', '0'));
  });
  expect((await world.store.placeOf(bucket, 'leaders:301:connect4', '')).size).toBe(599);
  await eraseListed(
    { store: world.store, time: world.time, kinds },
    bucket,
    indexes.records('301'),
  );
  await world.time.advance(3000);
  expect(
    [...world.store.bucket(bucket).documents.keys()].filter((key) => key.includes('301')),
  ).toEqual([]);
  expect(world.store.bucket(bucket).rankings.size).toBe(0);
});
