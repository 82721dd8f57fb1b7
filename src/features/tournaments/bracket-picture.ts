import { Canvas, type Point } from '../../ui/pictures/canvas.ts';

/** The board's colours. Light against dark tells who went through, so it reads in grey too. */
const PALETTE = [0x103d94, 0x1857cc, 0xa9c4f2, 0xe6efff, 0x15161a, 0xffd23f];
const COLOURS = { background: 0, out: 1, line: 2, through: 3, dark: 4, champion: 5 };
const MARGIN = 16;
/** With more players than this, the seeds are too small to read on a phone without zooming. */
const MOST_LEGIBLE = 16;

/** Who holds each place, as a seed from 0. Place 1 is the champion's, and 2n and 2n + 1 play for n. */
type Bracket = readonly (number | undefined)[];

interface Layout {
  readonly width: number;
  readonly height: number;
  /** The side of one dot of a digit, in pixels. */
  readonly dot: number;
  readonly box: { readonly width: number; readonly height: number };
  readonly centreOf: (place: number) => Point;
}

/** A knockout's bracket, with its two halves facing each other. Players are their seeds, from 1. */
export function drawBracket(whole: Bracket, entrants: number): Uint8Array {
  const bracket = withoutEarlyRounds(whole);
  const { width, height, dot, box, centreOf } = layOut(bracket.length / 2, entrants);
  const canvas = new Canvas(width, height, PALETTE);
  const isBye = (place: number): boolean => (bracket[place] ?? 0) >= entrants;
  const places = [...bracket.keys()].filter((place) => place >= 1 && !isBye(place));
  const isChampion = (place: number): boolean =>
    bracket[1] !== undefined && bracket[place] === bracket[1];

  // The champion's path comes last, to lie over the lines that it shares.
  for (const place of [...places.slice(1), ...places.slice(1).filter(isChampion)]) {
    const [from, to] = [centreOf(place), centreOf(place >> 1)];
    const bend = place <= 3 ? to.x : (from.x + to.x) / 2;
    const [corner, nextCorner] = [
      { x: bend, y: from.y },
      { x: bend, y: to.y },
    ];
    const colour = isChampion(place) ? COLOURS.champion : COLOURS.line;
    canvas.line(from, corner, dot, colour);
    canvas.line(corner, nextCorner, dot, colour);
    canvas.line(nextCorner, to, dot, colour);
  }
  for (const place of places) {
    const [{ x, y }, seed, winner] = [centreOf(place), bracket[place], bracket[place >> 1]];
    const isThrough = seed !== undefined && (winner ?? seed) === seed;
    let fill = isThrough ? COLOURS.through : COLOURS.out;
    if (isChampion(place)) fill = COLOURS.champion;
    canvas.rectangle({ x: x - box.width / 2, y: y - box.height / 2 }, box.width, box.height, fill);
    if (seed === undefined) continue;
    const end = { x: x + (dotsAcross(seed + 1) * dot) / 2, y };
    canvas.number(end, seed + 1, dot, isThrough ? COLOURS.dark : COLOURS.through);
  }
  return canvas.toGif();
}

/** A large bracket drops its finished rounds, so that the ones still to play grow legible. */
function withoutEarlyRounds(bracket: Bracket): Bracket {
  const players = bracket.length / 2;
  const isRoundOver = !bracket.slice(players / 2, players).includes(undefined);
  return players > MOST_LEGIBLE && isRoundOver
    ? withoutEarlyRounds(bracket.slice(0, players))
    : bracket;
}

/** The champion stands above the final, which saves a phone one column. */
function layOut(players: number, entrants: number): Layout {
  // Small dots keep a large bracket quick to encode, which is done at each result while clicks wait.
  const dot = players <= MOST_LEGIBLE ? 4 : players <= 64 ? 2 : 1;
  const box = { width: (dotsAcross(Math.max(10, entrants)) + 4) * dot, height: 11 * dot };
  const column = box.width + 5 * dot;
  const row = box.height + (players <= MOST_LEGIBLE ? 5 : 2) * dot;
  const inner = { width: 2 * Math.log2(players) * column, height: Math.max(3, players / 2) * row };
  const middle = { x: MARGIN + inner.width / 2, y: MARGIN + inner.height / 2 };
  return {
    width: 2 * middle.x,
    // A lone final has nothing below it.
    height: 2 * middle.y - (players === 2 ? row : 0),
    dot,
    box,
    centreOf(place) {
      if (place === 1) return { x: middle.x, y: middle.y - row };
      const depth = Math.floor(Math.log2(place));
      const perSide = 2 ** (depth - 1);
      const index = place - 2 ** depth;
      return {
        x: middle.x + (index < perSide ? -1 : 1) * (depth - 0.5) * column,
        y: MARGIN + (((index % perSide) + 0.5) * inner.height) / perSide,
      };
    },
  };
}

function dotsAcross(value: number): number {
  return 6 * `${value}`.length - 1;
}
