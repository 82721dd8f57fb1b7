import { Canvas, type Point } from '../../../../ui/pictures/canvas.ts';
import { spriteRows } from '../../board-view.ts';
import { type Cell, COLUMNS, positionAfter, ROWS } from '../../rules.ts';
import { CELL, readCells, TRANSPARENT } from './replay.ts';

/** A still has nothing to show through, so the ring takes that entry of the palette. */
const RING = { index: TRANSPARENT, rgb: 0xffe14d, inner: 28, outer: 36 };
/** A gap of the black chip's colour keeps the ring apart from a chip or a hole, even in grey. */
const GAP = { rgb: 0x15161a, width: 4 };
const CROSS = { reach: 15, thickness: 6, rim: 3 };

/** A still GIF in the replay's style, with a cross on the last move and a ring round each mark. */
export function drawPosition(moves: string, marks: readonly Cell[], hasCross = true): Uint8Array {
  const { palette, pixelsByName } = readCells();
  const canvas = new Canvas(COLUMNS * CELL, (ROWS + 1) * CELL, palette.with(RING.index, RING.rgb));
  const position = positionAfter(moves);
  const dark = palette.indexOf(GAP.rgb);
  for (const [down, row] of spriteRows({ ...position, last: undefined }).entries()) {
    for (const [across, { name }] of row.entries()) {
      canvas.paste({ x: across * CELL, y: down * CELL }, CELL, pixelsByName[name] ?? []);
    }
  }
  for (const centre of marks.map(centreOf)) {
    canvas.ring(centre, RING.inner - GAP.width, RING.outer, dark);
    canvas.ring(centre, RING.inner, RING.outer, RING.index);
  }
  if (hasCross && position.last) {
    drawCross(canvas, centreOf(position.last), CROSS.thickness + 2 * CROSS.rim, dark);
    drawCross(canvas, centreOf(position.last), CROSS.thickness, RING.index);
  }
  return canvas.toGif();
}

function centreOf({ column, row }: Cell): Point {
  return { x: (column - 0.5) * CELL, y: (ROWS - row + 1.5) * CELL };
}

function drawCross(canvas: Canvas, { x, y }: Point, thickness: number, colour: number): void {
  const { reach } = CROSS;
  for (const rise of [-reach, reach]) {
    canvas.line({ x: x - reach, y: y - rise }, { x: x + reach, y: y + rise }, thickness, colour);
  }
}
