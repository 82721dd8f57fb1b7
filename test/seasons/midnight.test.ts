// The real sweepers on a fake clock. SEASON_SERVERS=10000 runs it at full size, and prints its counts.
import { expect, test } from 'vitest';
import { gameStore, kinds } from '../../src/app/documents.ts';
import { unmetered } from '../../src/base/meter.ts';
import { dayIn } from '../../src/base/zones.ts';
import { settingsKey, settingsKind } from '../../src/discord/server-settings.ts';
import { planPost } from '../../src/features/daily/plan.ts';
import { Uptime } from '../../src/play/uptime.ts';
import { addDailySolve } from '../../src/records/season-points.ts';
import { Sweeper } from '../../src/scheduler/sweeper.ts';
import { bucketOf } from '../../src/store/store.ts';
import { transact } from '../../src/store/transaction.ts';
import { FakeTime } from '../simulation/fake-time.ts';
import { MemoryStore } from '../simulation/memory-store.ts';
import { silent } from '../support/bots.ts';
import { english } from '../support/contexts.ts';
import { seeded } from '../support/seeded.ts';

const SERVERS = Number(process.env.SEASON_SERVERS ?? 300);

test.for([
  ['at midnight', 0],
  ['after an outage', 3 * 3_600_000],
] as const)(
  'servers that close %s each get one post beside the daily, within the limit',
  { timeout: 60_000 + SERVERS * 50 },
  async ([when, lateMs]) => {
    const [time, store, random] = [new FakeTime(), new MemoryStore(), seeded(1)];
    const midnight = time.now();
    const [before, day] = [midnight - 1, dayIn('UTC', midnight - 1)];
    for (let n = 0; n < SERVERS; n++) {
      const guildId = `${BigInt(Math.floor(random() * 2 ** 32)) << 22n}`;
      await transact(store, bucketOf(guildId), async (transaction) => {
        const settings = { announce: { channelId: guildId, locale: 'en-US' }, announcedDay: day };
        const nextPost = await planPost(transaction, settings, before);
        transaction.put(settingsKind, settingsKey(guildId), { ...settings, nextPost });
        const solve = { guildId, player: { id: '1', name: 'Ada' }, day, tries: 1 };
        await addDailySolve(transaction, solve, 'UTC', before);
      });
    }
    await time.advance(lateMs);

    const posts: { at: number; what: string }[] = [];
    const post = async (channelId: string, { blocks }: { blocks: readonly unknown[] }) => {
      posts.push({ at: time.now(), what: `${channelId} ${JSON.stringify(blocks[0])}` });
      return { status: 'shown', messageId: '1' };
    };
    const connections = { spanOf: () => undefined, askForProof: () => 0, lastBeganAt: 0 };
    const sweepers = [1, 2].map(() => {
      const uptime = new Uptime(time, connections);
      const parts = { store, time, uptime, log: silent, meter: unmetered, games: gameStore };
      // These kinds' wakes need no more of the bot.
      return new Sweeper(kinds, { ...parts, messages: { post }, uiFor: () => english } as never);
    });
    time.after(0, () => {
      for (const sweeper of sweepers) sweeper.start();
    });
    await time.advance(120_000 + SERVERS * 150);
    await Promise.all(sweepers.map((sweeper) => sweeper.stop()));

    let mostInASecond = 0;
    for (const [first, { at }] of posts.entries())
      while ((posts[first + mostInASecond]?.at ?? Infinity) < at + 1000) mostInASecond++;
    const seconds = ((posts.at(-1)?.at ?? 0) - midnight - lateMs) / 1000;
    if (process.env.SEASON_SERVERS) console.log(when, { mostInASecond, seconds });
    expect(posts).toHaveLength(2 * SERVERS);
    expect(new Set(posts.map(({ what }) => what)).size).toBe(2 * SERVERS);
    expect(mostInASecond).toBeLessThanOrEqual(30);
  },
);
