import { expect, test } from 'vitest';
import { childId, reportKind, reportMissing, sendReport } from '../../src/play/reports.ts';
import { transact } from '../../src/store/transaction.ts';
import { MemoryStore } from '../simulation/memory-store.ts';

test('a check that finds a game missing leaves alone the report that is on its way', async () => {
  const [dropped, lost] = [childId('1', 1), childId('1', 2)];
  const reports = await transact(new MemoryStore() as never, 0, async (transaction) => {
    sendReport(transaction, '1', dropped, { winner: 'red' }, 0);
    for (const id of [dropped, lost]) await reportMissing(transaction, '1', id, 0);
    return transaction.getAll(reportKind, [`result:${dropped}`, `result:${lost}`]);
  });
  expect(reports).toEqual([
    { parentId: '1', number: 1, report: { winner: 'red' }, at: 0 },
    { parentId: '1', number: 2, at: 0 },
  ]);
});
