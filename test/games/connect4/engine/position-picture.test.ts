import { expect, test } from 'vitest';
import { drawPosition } from '../../../../src/games/connect4/review/pictures/position.ts';
import { CELL, drawReplay } from '../../../../src/games/connect4/review/pictures/replay.ts';
import { decodeGif } from '../../../support/gif.ts';

/** The cells, as column and row, with a pixel for which `differs` holds. */
function changedCells(a: Uint8Array, b: Uint8Array, differs = (x: number, y: number) => x !== y) {
  const other = decodeGif(b);
  const cells = decodeGif(a).flatMap((row, y) =>
    row.flatMap((rgb, x) =>
      differs(rgb, other[y]?.[x] ?? -1)
        ? `${Math.floor(x / CELL) + 1},${7 - Math.floor(y / CELL)}`
        : [],
    ),
  );
  return [...new Set(cells)].sort();
}

const grey = (rgb: number) => 0.3 * (rgb >> 16) + 0.59 * ((rgb >> 8) & 255) + 0.11 * (rgb & 255);

test('a position looks as it does in the replay, with its chips in their cells', () => {
  const empty = drawPosition('', []);
  expect(changedCells(empty, drawReplay(''))).toEqual([]);
  expect(changedCells(empty, drawPosition('447', []))).toEqual(['4,1', '4,2', '7,1']);
});

test('marks change only their own cells, empty or filled, and show without colour', () => {
  const marks = [
    { column: 1, row: 6 },
    { column: 4, row: 1 },
    { column: 4, row: 2 },
  ];
  const [plain, marked] = [drawPosition('447', []), drawPosition('447', marks)];
  const cells = ['1,6', '4,1', '4,2'];
  expect(changedCells(plain, marked)).toEqual(cells);
  expect(changedCells(plain, marked, (a, b) => grey(b) - grey(a) > 128)).toEqual(cells);
});

test('the last move has a cross, which shows without colour on either chip', () => {
  const centre = (moves: string) =>
    grey(decodeGif(drawPosition(moves, []))[6.5 * CELL]?.[3.5 * CELL] ?? 0);
  expect(centre('4') - centre('41')).toBeGreaterThan(64);
  expect(centre('14') - centre('141')).toBeGreaterThan(64);
});
