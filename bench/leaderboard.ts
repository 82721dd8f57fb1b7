import { records } from '../src/app/documents.ts';
import { keys, rankings } from '../src/records/keys.ts';
import { readRankingPage } from '../src/records/ranking-page.ts';
import { EmbeddedStore } from '../src/store/embedded/store.ts';
import { connectRedis } from '../src/store/redis/connection.ts';
import { RedisStore } from '../src/store/redis/store.ts';
import { bucketOf, type Store } from '../src/store/store.ts';
import { transact } from '../src/store/transaction.ts';
import { silent } from '../test/support/bots.ts';
import { RedisServer } from '../test/support/redis-server.ts';
import { type Defer, tempFolder } from '../test/support/scratch.ts';
import { seeded } from '../test/support/seeded.ts';
import { progress } from './support/progress.ts';
import { median } from './support/statistics.ts';
import { figure, type Row, table } from './support/table.ts';

const SIZES = [100, 100_000];
const BATCH = 100;
const random = seeded(1);
const below = (limit: number) => Math.floor(random() * limit);

/** The server's id is its number of players. */
async function fill(store: Store, players: number): Promise<void> {
  for (let first = 0; first < players; first += BATCH) {
    await transact(store, bucketOf(`${players}`), async (transaction) => {
      for (let id = first; id < first + BATCH; id++) {
        const counts = { dice: { Triple: below(20), Junker: 1 + below(100) } };
        transaction.put(records.record, keys.record(`${players}`, `${id}`), {
          name: `Player ${id}`,
          counts,
          best: {},
          duels: {},
        });
      }
    });
  }
}

async function measure(name: string, store: Store): Promise<Row> {
  progress(`Ranking players in ${name}`);
  for (const players of SIZES) await fill(store, players);
  const times = SIZES.map((): number[] => []);
  for (let round = 0; round < 2000; round++) {
    for (const [index, players] of SIZES.entries()) {
      const scope = `${players}`;
      const query = {
        scope,
        ranking: rankings.leaders(scope, 'dice'),
        kind: records.record,
        keyOf: (userId: string) => keys.record(scope, userId),
        page: 1 + below(players / 10),
        viewerId: `${below(players)}`,
      };
      const start = performance.now();
      await readRankingPage({ store, log: silent }, query);
      times[index]?.push(performance.now() - start);
    }
  }
  await store.close();
  return {
    measure: `Any page with your place, ${name}`,
    figures: times.map((each) => `${figure(median(each), 2)} ms`),
  };
}

export async function leaderboard(defer: Defer): Promise<string> {
  const redis = await connectRedis((await RedisServer.start(defer)).url, silent);
  const rows = [
    await measure('Redis', new RedisStore(redis, 'fours')),
    await measure('the embedded store', new EmbeddedStore(tempFolder(defer))),
  ];
  return `## Leaderboards\n\n${table(
    SIZES.map((size) => `${figure(size)} players`),
    rows,
  )}`;
}
