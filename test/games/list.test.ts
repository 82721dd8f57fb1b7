import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { gameStore, records } from '../../src/app/documents.ts';
import { commands, games } from '../../src/app/games.ts';
import { RecordKeeper } from '../../src/records/record-keeper.ts';
import { decode } from '../../src/store/document.ts';
import { Transaction } from '../../src/store/transaction.ts';
import { MemoryStore } from '../simulation/memory-store.ts';
import { ada } from '../support/contexts.ts';

// Games of one command may use the very same sprites and tallies.
const sprites = [...new Set(games.flatMap((game) => game.chat.sprites))].map(({ name }) => name);
const tallies = [...new Set(games.flatMap((game) => game.results.tallies))];

test('no two kinds, tallies or sprites share a name', () => {
  for (const names of [games.map(({ kind }) => kind), tallies.map(({ name }) => name), sprites]) {
    expect([...new Set(names)]).toEqual(names);
  }
});

test('each game has its command, and each sprite a picture', () => {
  expect(commands.map(({ name }) => name)).toEqual(
    expect.arrayContaining(games.map(({ chat }) => chat.command)),
  );
  expect(sprites.filter((name) => !existsSync(`assets/sprites/${name}.png`))).toEqual([]);
});

test('a game that is not on the list is from a later release, not corrupt', () => {
  const lines = readFileSync('test/fixtures/format-1/export.jsonl', 'utf8').split('\n');
  const { key, document } = JSON.parse(lines.find((line) => line.includes('"kind"')) ?? '');
  expect(() => decode(gameStore.kind, key, JSON.stringify({ ...document, kind: 'chess' }))).toThrow(
    'newer format',
  );
});

test('a player may score in several tallies at once', async () => {
  const scores = tallies.map((tally, index) => ({
    player: ada,
    tally,
    counts: { wins: index + 1 },
  }));
  const transaction = new Transaction(new MemoryStore(), 0);
  const keeper = new RecordKeeper(records, transaction, { scope: '1', channelId: '2' });
  await keeper.addScores(scores, scores);
  expect(transaction.isEmpty).toBe(true);
  await keeper.addScores([], scores);
  expect((await keeper.recordOf(ada)).counts).toEqual(
    Object.fromEntries(scores.map(({ tally, counts }) => [tally.name, counts])),
  );
});
