import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { GifWriter } from 'omggif';
import { packagePath } from '../../../../base/package-path.ts';
import { spriteRows } from '../../board-view.ts';
import { COLUMNS, positionAfter, ROWS } from '../../rules.ts';

/** The side of a cell, in pixels. */
export const CELL = 72;
/** The palette's last entry, which lets the frame before show through. */
export const TRANSPARENT = 255;
export const CELLS_PATH = packagePath('assets', 'replay-cells.json.gz');
/** In hundredths of a second. */
const DELAYS = { move: 70, end: 400 };

/** Each sprite's cell, as indices into the palette. `npm run sprites` draws them. */
export interface Cells {
  readonly palette: number[];
  readonly pixelsByName: Record<string, number[]>;
}

export function readCells(): Cells {
  return JSON.parse(gunzipSync(readFileSync(CELLS_PATH)).toString()) as Cells;
}

/** An animated GIF of a game. After the first frame, each holds only the cells that changed. */
export function drawReplay(moves: string): Uint8Array {
  const { palette, pixelsByName } = readCells();
  const buffer = Buffer.alloc(2 ** 21);
  const gif = new GifWriter(buffer, COLUMNS * CELL, (ROWS + 1) * CELL, { palette, loop: 0 });
  let shown: ReturnType<typeof spriteRows> = [];
  for (let played = 0; played <= moves.length; played++) {
    const rows = spriteRows(positionAfter(moves.slice(0, played)));
    const changed = rows.flatMap((row, y) =>
      row.flatMap(({ name }, x) =>
        shown[y]?.[x]?.name === name ? [] : [{ x: x * CELL, y: y * CELL, name }],
      ),
    );
    const [left, width] = extent(changed.map(({ x }) => x));
    const [top, height] = extent(changed.map(({ y }) => y));
    const pixels = Array<number>(width * height).fill(TRANSPARENT);
    for (const { x, y, name } of changed) {
      const corner = (y - top) * width + (x - left);
      pixelsByName[name]?.forEach((colour, at) => {
        pixels[corner + Math.floor(at / CELL) * width + (at % CELL)] = colour;
      });
    }
    const delay = played === moves.length ? DELAYS.end : DELAYS.move;
    const options = { delay, disposal: 1, transparent: TRANSPARENT };
    gif.addFrame(left, top, width, height, pixels, options);
    shown = rows;
  }
  return Uint8Array.from(buffer.subarray(0, gif.end()));
}

/** The stretch of one axis that covers the cells which begin at `starts`. */
function extent(starts: number[]): [start: number, length: number] {
  const first = Math.min(...starts);
  return [first, Math.max(...starts) + CELL - first];
}
