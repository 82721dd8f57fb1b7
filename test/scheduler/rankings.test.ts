import { expect, test } from 'vitest';
import { jobKey, REBUILD_RANKINGS, schedule } from '../../src/scheduler/jobs/job.ts';
import { bucketOf } from '../../src/store/store.ts';
import { transact } from '../../src/store/transaction.ts';
import { World } from '../simulation/world.ts';

const HOUR = 3_600_000;
const LEADERS = 'leaders:301:connect4';

test('what the first release writes after the rebuild is ranked again, and then the job ends', async () => {
  const world = new World(1);
  world.isCalm = true;
  const { store, time } = world;
  const bucket = bucketOf('301');
  // As it does: with no date and no wake, and ranked by rating alone.
  const writeAsFirstRelease = (userId: string, rating: number, rd: number) =>
    transact(store, bucket, async (transaction) => {
      const form = { connect4: { rating: { rating, rd, vol: 0.09 }, streak: 0, bestStreak: 0 } };
      const record = { format: 1, name: userId, counts: {}, best: {}, form };
      transaction.documents.set(`record:301:${userId}`, JSON.stringify(record));
      transaction.rank(LEADERS, userId, rating);
    });
  const leadersAfter = async (ms: number) => {
    await time.leap(ms);
    await time.advance(5000);
    return store.ranked(bucket, LEADERS, 0, 10);
  };
  const [regular, newcomer] = ['201', '202'];
  await writeAsFirstRelease(regular, 1500, 60);
  await writeAsFirstRelease(newcomer, 1742, 300);
  await transact(store, 0, async (transaction) =>
    schedule(transaction, REBUILD_RANKINGS, time.now()),
  );
  expect(await leadersAfter(0)).toEqual([regular, newcomer]);

  await writeAsFirstRelease(regular, 1510, 60);
  expect(await leadersAfter(0)).toEqual([newcomer, regular]);
  expect(await leadersAfter(HOUR)).toEqual([regular, newcomer]);
  await leadersAfter(HOUR);
  expect(await store.read(0, [jobKey(REBUILD_RANKINGS)])).toEqual([undefined]);
});
