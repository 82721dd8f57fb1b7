// Draws assets/sprites. Digits are paths, so the result does not depend on the fonts installed.
import { mkdirSync, writeFileSync } from 'node:fs';
import { Resvg } from '@resvg/resvg-js';

const FOLDER = 'assets/sprites';
const BLUE = '#1857cc';
const DEEP_BLUE = '#103d94';
const GOLD = '#ffd23f';
const INK = '#15161a';

// A cell is filled to its edges, so that cells side by side make one frame.
const tile = (colour: string): string => `<rect width="128" height="128" fill="${colour}"/>`;
const shape = (path: string, fill: string): string => `<path d="${path}" fill="${fill}"/>`;
const scaled = (factor: number, shapes: string): string =>
  `<g transform="translate(64 64) scale(${factor}) translate(-64 -64)">${shapes}</g>`;
const circle = (radius: number, fill: string, x = 64, y = 64): string =>
  `<circle cx="${x}" cy="${y}" r="${radius}" fill="${fill}"/>`;
const stroke = (path: string, colour: string, width: number): string =>
  `<path d="${path}" fill="none" stroke="${colour}" stroke-width="${width}" stroke-linecap="round" stroke-linejoin="round"/>`;

const DIAMOND = 'M64 34l30 30-30 30-30-30z';
const STAR = 'M64 29l10 23 25 2-19 17 6 24-22-13-22 13 6-24-19-17 25-2z';

// Red bears a circle and black a diamond, so neither relies on colour. The last move's is filled in.
const CHIPS = {
  red: {
    disc: circle(54, '#ffc9c4') + circle(50, '#ff4b42'),
    emblem: circle(33, '#c4161c') + circle(26, '#ff4b42'),
    lit: circle(25, '#fff'),
  },
  black: {
    disc: circle(54, '#aab4c8') + circle(50, INK),
    emblem: stroke(DIAMOND, '#8d95a5', 7),
    lit: shape(DIAMOND, '#fff') + stroke(DIAMOND, '#fff', 5),
  },
};

// Pale, because a hole that showed the dark theme through would pass for a black chip.
const HOLE = circle(51, DEEP_BLUE) + circle(47, '#a9c4f2') + circle(44, '#e6efff', 64, 67);

/** The frame's top rail, which is rounded at its two ends. */
function rail(index: number): string {
  if (index === 0) return shape('M0 128V44Q0 0 44 0h84v128z', DEEP_BLUE);
  if (index === DIGITS.length - 1) return shape('M0 0h84q44 0 44 44v84H0z', DEEP_BLUE);
  return tile(DEEP_BLUE);
}

const DIGITS = [
  'M48 44l20-16v72',
  'M42 46c2-24 44-24 44 2 0 18-26 32-44 52h46',
  'M43 38c12-18 42-12 41 8 0 12-12 17-22 17 12 0 24 5 24 19 0 22-34 24-44 8',
  'M76 100V28L38 80h54',
  'M84 28H49l-4 33c16-10 41-5 41 17 0 24-32 28-44 13',
  'M80 31C58 22 42 40 42 72c0 20 9 28 23 28 28 0 29-43 1-43-12 0-21 7-24 17',
  'M41 28h47c-16 20-27 44-30 72',
];

/**
 * Each column's own shape, so that colour is never the only sign. None looks like a chip or a hole.
 * The digit goes where its shape has most room: `drop` moves it down.
 */
const SHAPES = [
  { path: 'M64 4l21 34 39 10-26 31 3 41-37-15-37 15 3-41L4 48l39-10z', colour: '#ffffff', drop: 4 },
  { path: 'M16 16h96v96H16z', colour: '#ffa53d', drop: 0 },
  { path: 'M64 118C-34 52 28-18 64 20c36-38 98 32 0 98z', colour: '#ffa3d1', drop: -2 },
  { path: 'M64 4l60 112H4z', colour: GOLD, drop: 14 },
  { path: 'M36 8h56v28h28v56H92v28H36V92H8V36h28z', colour: '#6ee787', drop: 0 },
  { path: 'M64 4l60 60-60 60L4 64z', colour: '#6fdcff', drop: 0 },
  { path: 'M4 12h120L64 124z', colour: '#cdb4ff', drop: -12 },
];

/** Each face's pips, as cells of a three by three grid. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const drawings = new Map([['empty', tile(BLUE) + HOLE]]);
for (const [colour, { disc, emblem, lit }] of Object.entries(CHIPS)) {
  drawings.set(`${colour}_chip`, scaled(1.12, disc + emblem));
  drawings.set(colour, tile(BLUE) + disc + emblem);
  drawings.set(`${colour}_last`, tile(BLUE) + disc + lit);
  drawings.set(`${colour}_win`, tile(GOLD) + disc + shape(STAR, '#fff'));
}
for (const [index, { path, colour, drop }] of SHAPES.entries()) {
  const badge = shape(path, colour) + stroke(path, colour, 6);
  const digit = scaled(0.76, stroke(DIGITS[index] ?? '', INK, 17));
  const head = `${badge}<g transform="translate(0 ${drop})">${digit}</g>`;
  drawings.set(`column_${index + 1}`, rail(index) + scaled(0.96, head));
  // Outlined, since it also stands on the light theme's white.
  drawings.set(`shape_${index + 1}`, scaled(0.88, stroke(path, INK, 18) + badge));
}
for (const [index, cells] of PIPS.entries()) {
  const face = `<rect x="5" y="5" width="118" height="118" rx="24" fill="#fff" stroke="#4e5058" stroke-width="6"/>`;
  const pips = cells.map((cell) =>
    circle(12, INK, 35 + 29 * (cell % 3), 34 + 30 * Math.floor(cell / 3)),
  );
  drawings.set(`die_${index + 1}`, face + pips.join(''));
}

mkdirSync(FOLDER, { recursive: true });
for (const [name, shapes] of drawings) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="128" height="128">${shapes}</svg>`;
  const png = new Resvg(svg, { font: { loadSystemFonts: false } }).render().asPng();
  writeFileSync(`${FOLDER}/${name}.png`, png);
}
