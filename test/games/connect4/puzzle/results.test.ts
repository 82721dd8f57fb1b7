import { expect, onTestFinished, test, vi } from 'vitest';
import { type Calendar, todayIn, withZone } from '../../../../src/base/calendar.ts';
import { readDayResults } from '../../../../src/features/daily/day-results.ts';
import { countSolve } from '../../../../src/games/connect4/puzzle/results/stored.ts';
import { newPuzzler } from '../../../../src/games/connect4/puzzle/state.ts';
import { puzzlerKey, puzzlerKind } from '../../../../src/games/connect4/puzzle/stored.ts';
import { bucketOf, type Store } from '../../../../src/store/store.ts';
import { transact } from '../../../../src/store/transaction.ts';
import { MemoryStore } from '../../../simulation/memory-store.ts';
import { STORES } from '../../../support/bots.ts';
import { RedisServer } from '../../../support/redis-server.ts';
import { tempFolder } from '../../../support/scratch.ts';
import { withStore } from '../../../support/stored.ts';
import { DAY } from '../../../support/time.ts';

const guildId = '100';
const FIRST = 20_820;
const noon = (day: number) => (day + 0.5) * DAY;

function solve(store: Store, id: number, tries: number, now: number, calendar: Calendar = {}) {
  const player = { id: `${id}`, name: `Player ${id}` };
  const key = puzzlerKey(guildId, player.id);
  const { day } = todayIn(calendar, now);
  const daily = { id: 1, start: '', winIn: 2, rating: 0, played: '', isSolved: true, day, tries };
  return transact(store, bucketOf(guildId), async (transaction) => {
    const before = (await transaction.get(puzzlerKind, key)) ?? newPuzzler(player.name);
    const where = { guildId, player, calendar, now };
    transaction.put(puzzlerKind, key, await countSolve(transaction, { ...before, daily }, where));
  });
}

test.for(STORES)('on the %s store, 300 solve at once and are ranked', async (name) => {
  const REDIS_URL = name === 'redis' ? (await RedisServer.start(onTestFinished)).url : undefined;
  await withStore({ REDIS_URL, DATA_DIR: tempFolder(onTestFinished) }, async (store) => {
    const commit = vi.spyOn(store, 'commit');
    const commitsOfBurst = async (first: number) => {
      commit.mockClear();
      const ids = Array.from({ length: 300 }, (_, at) => first + at);
      await Promise.all(ids.map((id) => solve(store, id, id % 50 ? 2 : 1, noon(FIRST) + id)));
      return commit.mock.calls.length;
    };
    // Those who race to be the day's first try once more. After that, nobody is in anyone's way.
    expect(await commitsOfBurst(1)).toBeLessThan(600);
    expect(await commitsOfBurst(301)).toBe(300);

    const results = await readDayResults(store, guildId, FIRST, {}, noon(FIRST + 1));
    expect(results).toMatchObject({ solverCount: 600, streak: 1 });
    expect(results.solvers.map(({ player, tries }) => `${player.id}:${tries}`).join(' ')).toBe(
      '50:1 100:1 150:1 200:1 250:1 300:1 350:1 400:1 450:1 500:1 550:1 600:1 1:2 2:2 3:2 4:2 5:2 6:2 7:2 8:2',
    );
  });
});

test("the server's streak needs anyone each day, and outlasts a skipped date", async () => {
  const store = new MemoryStore();
  const streakOf = async (day: number, calendar = {}, now = noon(day + 1)) =>
    (await readDayResults(store, guildId, day, calendar, now)).streak;
  for (const day of [0, 1, 2]) await solve(store, day + 1, 1, noon(FIRST + day));
  // Today's solve does not count in yesterday's streak.
  expect([await streakOf(FIRST + 1), await streakOf(FIRST + 2)]).toEqual([2, 3]);
  expect(await streakOf(FIRST + 3)).toBe(0);

  const [west, now] = [{ timezone: '-12:00' }, noon(FIRST + 5) - 60_000];
  await solve(store, 1, 1, now, west);
  const east = withZone(west, '+14:00', now);
  expect(todayIn(east, now).day - todayIn(west, now).day).toBe(2);
  await solve(store, 2, 1, now, east);
  expect(await streakOf(FIRST + 6, east, now + DAY)).toBe(2);
});

test("a player's results take the same room after a month as after two days", async () => {
  const store = new MemoryStore();
  for (let day = 0; day < 30; day++) await solve(store, 1, 1, noon(FIRST + day));
  const rankings = [...store.bucket(bucketOf(guildId)).rankings.keys()];
  expect(rankings.filter((name) => name.startsWith('solvers:'))).toEqual(
    [28, 29].map((day) => `solvers:${guildId}:${FIRST + day}`),
  );
});
