import { expect, onTestFinished, test, vi } from 'vitest';
import { exportLines } from '../../src/app/backups/export.ts';
import { readBackup, restore } from '../../src/app/backups/import.ts';
import { kinds } from '../../src/app/documents.ts';
import { sleep } from '../../src/base/time.ts';
import { jobKey, PRUNE_SERVERS, schedule } from '../../src/scheduler/jobs/job.ts';
import { JobRunner } from '../../src/scheduler/jobs/runner.ts';
import { pruneServers, serverKind } from '../../src/scheduler/jobs/servers.ts';
import { transact } from '../../src/store/transaction.ts';
import { FakeTime } from '../simulation/fake-time.ts';
import { MemoryStore } from '../simulation/memory-store.ts';
import { runBot, setStage, silent } from '../support/bots.ts';
import { copyMatch, someGame } from '../support/copies.ts';

const common = { kinds, log: silent, isInServer: async () => true };

test('a job that outlasts its lease keeps it, and runs once between two processes', async () => {
  const [time, store] = [new FakeTime(), new MemoryStore()];
  const listServers = vi.fn(() => sleep(time, 45_000).then(() => new Set<string>()));
  const parts = { ...common, store, time, listServers };
  await transact(store, 0, async (transaction) => schedule(transaction, PRUNE_SERVERS, time.now()));
  for (let second = 0; second < 60; second++) {
    void new JobRunner(parts).wake({ bucket: 0, key: jobKey(PRUNE_SERVERS), at: time.now() });
    await time.advance(1000);
  }
  expect(listServers).toHaveBeenCalledOnce();
  expect(await store.due(time.now() + 3_600_000, 1)).toEqual([]);
});

test('the check of servers reads in batches, and lets others run between them', async () => {
  const [time, store] = [new FakeTime(), new MemoryStore()];
  await transact(store, 0, async (transaction) => {
    for (let id = 0; id < 1000; id++) transaction.put(serverKind, `server:${id}`, {});
  });
  const read = vi.spyOn(store, 'read');
  const pruning = pruneServers({ ...common, store, time, listServers: async () => new Set() });
  await new Promise(setImmediate);
  expect(read).toHaveBeenCalledTimes(1);
  await time.advance(1);
  await pruning;
  expect(read).toHaveBeenCalledTimes(4);
  const texts = [...store.bucket(0).documents.values()];
  expect(texts.filter((text) => text.includes('missingSince'))).toHaveLength(1000);
});

test('an import reads once for a batch, not once for each seat', async () => {
  const { chat, env } = await setStage(onTestFinished);
  const { store, published } = await runBot(onTestFinished, env);
  await published;
  await chat.startMatch();
  const [source, target] = [new MemoryStore(), new MemoryStore()];
  const places = Array.from({ length: 150 }, () => ({ guildId: '1', channelId: '2' }));
  await copyMatch(source, await someGame(store), places, {});
  const read = vi.spyOn(target, 'read');
  await restore(target, readBackup(exportLines(source, () => {})));
  expect(read).toHaveBeenCalledOnce();
  expect(
    [...target.bucket(1).documents.keys()].filter((key) => key.startsWith('seats')),
  ).toHaveLength(300);
});
