import { expect, test } from 'vitest';
import { exportLines } from '../../src/app/backups/export.ts';
import { readBackup, restore } from '../../src/app/backups/import.ts';
import { jobKey, REBUILD_RANKINGS } from '../../src/scheduler/jobs/job.ts';
import { bucketOf, type Store } from '../../src/store/store.ts';
import { transact } from '../../src/store/transaction.ts';
import { MemoryStore } from '../simulation/memory-store.ts';
import { World } from '../simulation/world.ts';

const LEADERS = 'leaders:301:connect4';
const BUCKET = bucketOf('301');
const [REGULAR, NEWCOMER] = ['201', '202'];

/** With no date and no wake, and ranked by rating alone. */
function writeAsFirstRelease(store: Store) {
  return transact(store, BUCKET, async (transaction) => {
    for (const [userId, rating, rd] of [
      [REGULAR, 1500, 60],
      [NEWCOMER, 1742, 300],
    ] as const) {
      const form = { connect4: { rating: { rating, rd, vol: 0.09 }, streak: 0, bestStreak: 0 } };
      const record = { format: 1, name: userId, counts: {}, best: {}, form };
      transaction.documents.set(`record:301:${userId}`, JSON.stringify(record));
      transaction.rank(LEADERS, userId, rating);
    }
  });
}

async function expectRankedAgain({ store, time }: World) {
  await time.advance(65_000);
  expect(await store.ranked(BUCKET, LEADERS, 0, 10)).toEqual([REGULAR, NEWCOMER]);
  expect(await store.read(BUCKET, [`record:301:${REGULAR}`])).toEqual([
    expect.stringContaining('"ratedAt"'),
  ]);
  expect(await store.read(0, [jobKey(REBUILD_RANKINGS)])).toEqual([undefined]);
}

function calmWorld() {
  return Object.assign(new World(1), { isCalm: true });
}

test("the first start ranks the first release's records again, once", async () => {
  const world = calmWorld();
  await writeAsFirstRelease(world.store);
  await expectRankedAgain(world);
});

test('so does an import of its backup, beside a bot that has made that pass already', async () => {
  const [world, old] = [calmWorld(), new MemoryStore()];
  await world.time.advance(95_000);
  await writeAsFirstRelease(old);
  await restore(world.store, readBackup(exportLines(old, () => {})));
  await expectRankedAgain(world);
});
