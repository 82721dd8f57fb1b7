import { expect, onTestFinished, test, vi } from 'vitest';
import { readBackup, restore, StoreInUse } from '../../src/app/backups/import.ts';
import { Progress } from '../../src/cli/progress.ts';
import { MemoryStore } from '../simulation/memory-store.ts';
import { change } from '../store/contract.ts';

test('an import without --replace keeps the owner, and spares a game begun meanwhile', async () => {
  const store = new MemoryStore();
  const owner = '{"format":1,"id":"1"}';
  await store.commit(0, change({ documents: { 'shard:application': owner } }));
  async function* backup(meanwhile?: () => Promise<unknown>) {
    yield '{"fours":"export","version":1}';
    await meanwhile?.();
    yield '{"end":0}';
  }
  await restore(store, readBackup(backup()));
  const play = () => store.commit(0, change({ documents: { 'game:1': '{}' } }));
  await expect(restore(store, readBackup(backup(play)))).rejects.toThrow(StoreInUse);
  expect(await store.read(0, ['shard:application', 'game:1'])).toEqual([owner, '{}']);
});

test('progress reaches a log every few seconds', () => {
  const time = vi.spyOn(performance, 'now').mockReturnValue(0);
  onTestFinished(() => time.mockRestore());
  const written: string[] = [];
  const progress = new Progress({ write: (text) => written.push(text) }, { isLogged: true });
  for (let second = 0; second < 12; second++) {
    time.mockReturnValue(second * 1000);
    progress.show(`${second}`);
  }
  expect(written).toEqual(['5\n', '10\n']);
});
