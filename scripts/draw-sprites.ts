// Draws assets/sprites. Digits are paths, so the result does not depend on the fonts installed.
import { mkdirSync, writeFileSync } from 'node:fs';
import { Resvg } from '@resvg/resvg-js';

const FOLDER = 'assets/sprites';
const BLUE = '#4752c4';
const GOLD = '#ffd23f';

const tile = (colour: string): string =>
  `<rect width="128" height="128" rx="28" fill="${colour}"/>`;
const circle = (radius: number, fill: string, x = 64, y = 64): string =>
  `<circle cx="${x}" cy="${y}" r="${radius}" fill="${fill}"/>`;
const stroke = (path: string, colour: string, width: number): string =>
  `<path d="${path}" fill="none" stroke="${colour}" stroke-width="${width}" stroke-linecap="round" stroke-linejoin="round"/>`;

// Red is a disc and black a rimmed diamond, so neither relies on colour or on the theme. Cells stand
// free, because each client puts its own gaps between lines.
const CHIPS = {
  red: circle(60, '#c4161c') + circle(52, '#ff4f4a'),
  black: `<rect x="19" y="19" width="90" height="90" rx="12" transform="rotate(45 64 64)" fill="#15161a" stroke="#dbdee1" stroke-width="9"/>`,
};

const STAR = `<path d="M64 33l9 21 23 2-17 15 5 22-20-12-20 12 5-22-17-15 23-2z" fill="#fff"/>`;

const DIGITS = [
  'M48 44l20-16v72',
  'M42 46c2-24 44-24 44 2 0 18-26 32-44 52h46',
  'M43 38c12-18 42-12 41 8 0 12-12 17-22 17 12 0 24 5 24 19 0 22-34 24-44 8',
  'M76 100V28L38 80h54',
  'M84 28H49l-4 33c16-10 41-5 41 17 0 24-32 28-44 13',
  'M80 31C58 22 42 40 42 72c0 20 9 28 23 28 28 0 29-43 1-43-12 0-21 7-24 17',
  'M41 28h47c-16 20-27 44-30 72',
];

/** Each face's pips, as cells of a three by three grid. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const drawings = new Map([
  ['empty', `<circle cx="64" cy="64" r="34" fill="none" stroke="#80848e" stroke-width="7"/>`],
]);
for (const [colour, chip] of Object.entries(CHIPS)) {
  drawings.set(colour, chip);
  drawings.set(`${colour}_last`, chip + circle(19, '#fff'));
  drawings.set(
    `${colour}_win`,
    `${tile(GOLD)}<g transform="translate(9 9) scale(.86)">${chip}${STAR}</g>`,
  );
}
for (const [index, path] of DIGITS.entries()) {
  drawings.set(`column_${index + 1}`, tile(BLUE) + stroke(path, '#fff', 14));
}
for (const [index, cells] of PIPS.entries()) {
  const face = `<rect x="5" y="5" width="118" height="118" rx="24" fill="#fff" stroke="#4e5058" stroke-width="6"/>`;
  const pips = cells.map((cell) =>
    circle(12, '#15161a', 35 + 29 * (cell % 3), 34 + 30 * Math.floor(cell / 3)),
  );
  drawings.set(`die_${index + 1}`, face + pips.join(''));
}

mkdirSync(FOLDER, { recursive: true });
for (const [name, shapes] of drawings) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="128" height="128">${shapes}</svg>`;
  const png = new Resvg(svg, { font: { loadSystemFonts: false } }).render().asPng();
  writeFileSync(`${FOLDER}/${name}.png`, png);
}
