// Prepares Connect Four's sprites for replays. A GIF has one small palette, and no half-transparency.
import { readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { Resvg } from '@resvg/resvg-js';
import {
  CELL,
  CELLS_PATH,
  type Cells,
  TRANSPARENT,
} from '../src/games/connect4/review/pictures/replay.ts';
import { boardSprites } from '../src/games/connect4/sprites.ts';

/** The top rail's colour, which squares off its corners. */
const BACKGROUND = '#103d94';

/** A sprite on the background, as one RGB number a pixel. */
function drawCell(name: string): number[] {
  const png = readFileSync(`assets/sprites/${name}.png`, 'base64');
  const image = `<image width="${CELL}" height="${CELL}" href="data:image/png;base64,${png}"/>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${CELL}" height="${CELL}">${image}</svg>`;
  const options = { background: BACKGROUND, font: { loadSystemFonts: false } };
  const { pixels } = new Resvg(svg, options).render();
  return Array.from({ length: CELL * CELL }, (_, at) => pixels.readUIntBE(at * 4, 3));
}

function nearest(palette: readonly number[], colour: number): number {
  const distances = palette.map((other) =>
    Math.hypot(...[0, 8, 16].map((shift) => ((colour >> shift) & 255) - ((other >> shift) & 255))),
  );
  return distances.indexOf(Math.min(...distances));
}

const drawn = boardSprites.map(({ name }) => ({ name, colours: drawCell(name) }));
const uses = new Map<number, number>();
for (const colour of drawn.flatMap(({ colours }) => colours)) {
  uses.set(colour, (uses.get(colour) ?? 0) + 1);
}
const commonestFirst = [...uses].sort(([, a], [, b]) => b - a).map(([colour]) => colour);
const opaque = commonestFirst.slice(0, TRANSPARENT);
const cells: Cells = {
  palette: Array.from({ length: TRANSPARENT + 1 }, (_, index) => opaque[index] ?? 0),
  pixelsByName: Object.fromEntries(
    drawn.map(({ name, colours }) => [name, colours.map((colour) => nearest(opaque, colour))]),
  ),
};
writeFileSync(CELLS_PATH, gzipSync(JSON.stringify(cells)));
