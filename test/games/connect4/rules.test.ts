import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isFull, positionAfter } from '../../../src/games/connect4/rules.ts';
import { seeded } from '../../support/seeded.ts';

const COLUMNS = [1, 2, 3, 4, 5, 6, 7];

/** Every line of four, as `column,row` cells. */
const LINES = COLUMNS.flatMap((column) =>
  [1, 2, 3, 4, 5, 6].flatMap((row) =>
    [
      { across: 1, up: 0 },
      { across: 0, up: 1 },
      { across: 1, up: 1 },
      { across: 1, up: -1 },
    ]
      .filter(
        ({ across, up }) => column + 3 * across <= 7 && row + 3 * up >= 1 && row + 3 * up <= 6,
      )
      .map(({ across, up }) => [0, 1, 2, 3].map((i) => `${column + i * across},${row + i * up}`)),
  ),
);

function naiveJudge(moves: string) {
  const owners = new Map<string, string>();
  moves.split('').forEach((column, index) => {
    const row = moves.slice(0, index + 1).split(column).length - 1;
    owners.set(`${column},${row}`, index % 2 === 0 ? 'red' : 'black');
  });
  const ownerOf = (line: string[]) => owners.get(line[0] ?? '');
  const won = LINES.filter((line) =>
    line.every((at) => owners.has(at) && owners.get(at) === ownerOf(line)),
  );
  const tie = moves.length === 42 ? 'tie' : undefined;
  return { outcome: won[0] ? ownerOf(won[0]) : tie, cells: new Set(won.flat()) };
}

const open = (moves: string) => {
  const position = positionAfter(moves);
  return position.outcome ? [] : COLUMNS.filter((column) => !isFull(position, column));
};
const winningCells = (moves: string) =>
  new Set(positionAfter(moves).winning.map(({ column, row }) => `${column},${row}`));

test.each([
  ['1122334', 'red'],
  ['1212121', 'red'],
  ['12233434474', 'red'],
  ['76655454414', 'red'],
  ['17775513772231', undefined],
  ['317574154315361455223114633527744277666622', 'black'],
  ['441762455537467554571241637733332612611622', 'tie'],
])('%s has the outcome %s', (moves, outcome) => {
  expect(positionAfter(moves).outcome).toBe(outcome);
});

test.each([
  ['1111111', 'move 7 is in full column 1'],
  ['48', 'move 2 is not a column from 1 to 7'],
  ['0', 'move 1 is not a column from 1 to 7'],
  ['12121212', 'move 8 comes after the game was won'],
])('%s is illegal', (moves, cause) => {
  expect(() => positionAfter(moves)).toThrow(cause);
});

test('each of the 69 lines wins on its own', () => {
  const unseen = new Set(LINES.map((line) => line.toSorted().join(' ')));
  expect(unseen.size).toBe(69);
  const random = seeded(69);
  for (let game = 0; game < 100_000 && unseen.size > 0; game++) {
    let moves = '';
    for (let columns = COLUMNS; columns.length > 0; columns = open(moves)) {
      moves += columns[Math.floor(random() * columns.length)];
    }
    if (unseen.delete([...winningCells(moves)].sort().join(' '))) {
      expect(positionAfter(moves).outcome).toBe(moves.length % 2 === 1 ? 'red' : 'black');
    }
  }
  expect([...unseen]).toEqual([]);
});

test('the counts of distinct positions match the known ones', () => {
  let level = [''];
  const counts = [];
  for (let ply = 1; ply <= 8; ply++) {
    const next = new Map<string, string>();
    for (const moves of level.flatMap((before) => open(before).map((column) => before + column))) {
      next.set(positionAfter(moves).stacks.join('/'), moves);
    }
    level = [...next.values()];
    counts.push(level.length);
  }
  expect(counts).toEqual([7, 49, 238, 1120, 4263, 16_422, 54_859, 184_275]);
});

test('random games agree with a naive judge after every move', () => {
  const choices = fc.array(fc.nat(), { minLength: 42, maxLength: 42 });
  const agrees = fc.property(choices, (picks) => {
    let moves = '';
    for (const pick of picks) {
      const columns = open(moves);
      if (columns.length === 0) break;
      moves += columns[pick % columns.length];
      const judged = { outcome: positionAfter(moves).outcome, cells: winningCells(moves) };
      expect(judged).toEqual(naiveJudge(moves));
    }
  });
  fc.assert(agrees, { seed: 4, numRuns: 400 });
});
