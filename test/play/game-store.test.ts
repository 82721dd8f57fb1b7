import { pino } from 'pino';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { unmetered } from '../../src/base/meter.ts';
import { chatDisplay } from '../../src/discord/boards/chat-display.ts';
import { paint } from '../../src/discord/boards/paint.ts';
import { createMessages } from '../../src/discord/messages.ts';
import { ShardConnections } from '../../src/discord/shard-connections.ts';
import { dice } from '../../src/games/dice/index.ts';
import { startDice } from '../../src/games/dice/step.ts';
import { GameStore } from '../../src/play/game-store.ts';
import type { Listener } from '../../src/play/listeners.ts';
import { bucketAt } from '../../src/play/place.ts';
import { Play } from '../../src/play/play.ts';
import { Queue } from '../../src/play/queue.ts';
import { newGame } from '../../src/play/stored-game.ts';
import { Uptime } from '../../src/play/uptime.ts';
import { Sweeper } from '../../src/scheduler/sweeper.ts';
import type { Due } from '../../src/store/store.ts';
import { TooManyConflicts, transact } from '../../src/store/transaction.ts';
import { FakeDiscord } from '../simulation/fake-discord.ts';
import { FakeTime } from '../simulation/fake-time.ts';
import { MemoryStore } from '../simulation/memory-store.ts';
import { ada, contextOf, english } from '../support/contexts.ts';
import { textOf } from '../support/reading.ts';

const IDLE_SECONDS = 20;
const place = { guildId: '301', channelId: '401' };
const bucket = bucketAt(place);

/** A game of dice that no interaction asked for, and a sweeper that has not started. */
async function createGame(listeners: Listener[] = []) {
  const [time, store] = [new FakeTime(), new MemoryStore()];
  const discord = new FakeDiscord(time);
  const games = new GameStore([dice], chatDisplay, listeners);
  const connections = new ShardConnections(time, 1);
  connections.sendHeartbeat = (shard) => void time.after(1, () => connections.shardAnswered(shard));
  connections.shardUp(0);
  const uptime = new Uptime(time, connections);
  const logged: string[] = [];
  const parts = {
    time,
    store,
    games,
    uptime,
    log: pino({}, { write: (line) => void logged.push(JSON.parse(line).msg) }),
    messages: createMessages(async (request) => discord.handle(request), '1'),
    meter: unmetered,
    thinkers: {},
    roll: () => 1,
    uiFor: () => english,
  };
  const play = new Play({ ...parts, queue: new Queue(), show: (game) => paint(parts, game) });
  const onWake = (_: unknown, due: Due) => play.wake(due);
  const state = startDice(contextOf(ada, [1, 2, 3, 4], time.now()), IDLE_SECONDS);
  const wanted = chatDisplay.adopt(
    newGame({ id: '7', rules: dice, state, place, parent: 'event:1' }),
  );
  await transact(store, bucket, (transaction) =>
    games.save(transaction, wanted, time.now(), time.now()),
  );
  const texts = () => [...discord.messages.values()].map(textOf);
  const sweeper = new Sweeper([{ ...games.kind, onWake }], parts);
  // The clock can only advance to the second sweep once the first has planned it.
  const startSweeping = () => {
    sweeper.start();
    return new Promise(setImmediate);
  };
  return { ...parts, play, startSweeping, logged, texts };
}

test('a game that no interaction started is posted by the sweep, once', async () => {
  const { time, startSweeping, texts, logged } = await createGame();
  expect(texts()).toEqual([]);
  await startSweeping();
  await time.advance(15_000);
  expect(texts()).toEqual([expect.stringContaining('1 2 3 4')]);
  expect(logged).toEqual([]);
});

test('a listener hears of the end once, in the commit that ends the game', async () => {
  const event = { prefix: 'event', format: 1, schema: z.object({ ended: z.string() }) };
  const { time, store, startSweeping } = await createGame([
    {
      async onEnded(transaction, { id, parent = '' }) {
        transaction.put(event, parent, { ended: id });
        return undefined;
      },
    },
  ]);
  const commits: { hasEnded: boolean; isTold: boolean }[] = [];
  store.onCommit = (_, { documents }) => {
    const hasEnded = documents.get('game:7')?.includes('endedAt') ?? false;
    commits.push({ hasEnded, isTold: documents.has('event:1') });
  };
  await startSweeping();
  await time.advance(2 * IDLE_SECONDS * 1000);
  expect(commits.filter(({ isTold }) => isTold)).toHaveLength(1);
  expect(commits.find(({ hasEnded }) => hasEnded)?.isTold).toBe(true);
  expect(await store.read(bucket, ['event:1'])).toEqual(['{"format":1,"ended":"7"}']);
});

test('a transaction that keeps conflicting is not taken for an outage', async () => {
  const { time, store, uptime, play, startSweeping, texts, logged } = await createGame();
  const storeDown = vi.spyOn(uptime, 'storeDown');
  const commit = vi.spyOn(store, 'commit').mockResolvedValue(false);
  const due = { bucket, key: 'game:7', at: time.now() };
  await expect(play.wake(due)).rejects.toThrow(TooManyConflicts);
  await startSweeping();
  await time.advance(1000);
  commit.mockRestore();
  await time.advance(1000);
  expect(storeDown).not.toHaveBeenCalled();
  expect(logged.join()).not.toContain('store is failing');
  expect(texts()).toHaveLength(1);
});
