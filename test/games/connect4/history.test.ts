import { expect, test } from 'vitest';
import { historyKey, historyKind } from '../../../src/games/connect4/history/stored.ts';
import { insightsKey, practiceKey } from '../../../src/games/connect4/insights/stored.ts';
import { UnreadableDocument } from '../../../src/store/document.ts';
import { Transaction } from '../../../src/store/transaction.ts';

const [OWNER, OPPONENT] = ['2', '3'];
const KEY = historyKey('1', OWNER);

function withNewerHistory() {
  const text = JSON.stringify({ format: historyKind.format + 1 });
  return new Transaction({ read: async () => [text] }, 0);
}

test('forgetting an opponent leaves a history in a newer format for a release that reads it', async () => {
  const transaction = withNewerHistory();
  await expect(historyKind.forget?.(transaction, KEY, OPPONENT, 0)).rejects.toThrow(
    UnreadableDocument,
  );
  expect(transaction.isEmpty).toBe(true);
});

test('forgetting its owner deletes it, whatever its format', async () => {
  const transaction = withNewerHistory();
  await historyKind.forget?.(transaction, KEY, OWNER, 0);
  expect([...transaction.documents]).toEqual(
    [KEY, insightsKey('1', OWNER), practiceKey('1', OWNER)].map((key) => [key, undefined]),
  );
});
