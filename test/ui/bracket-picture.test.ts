import { expect, test } from 'vitest';
import { drawBracket } from '../../src/features/tournaments/bracket-picture.ts';
import { seedOrder } from '../../src/features/tournaments/formats/knockout.ts';
import { decodeGif } from '../support/gif.ts';

const GOLD = 0xffd23f;
/** The room for a picture on a phone 320 px wide. */
const PHONE = { width: 264, height: 350 };
/** In a bracket of up to 16. */
const DIGIT_HEIGHT = 28;

/** The higher seed has won each tie of the first `rounds` rounds. */
function bracketAfter(entrants: number, rounds: number) {
  const firstRound = seedOrder(entrants);
  const bracket = [...firstRound.map((): number | undefined => undefined), ...firstRound];
  for (let tie = firstRound.length - 1; tie >= Math.max(1, firstRound.length >> rounds); tie--) {
    bracket[tie] = Math.min(bracket[2 * tie] ?? 0, bracket[2 * tie + 1] ?? 0);
  }
  return bracket;
}

const draw = (entrants: number, rounds: number) =>
  decodeGif(drawBracket(bracketAfter(entrants, rounds), entrants));

test.each([2, 5, 12, 128])(
  'of %i players, only a champion is gold, and nothing is cut off',
  (n) => {
    const rounds = Math.ceil(Math.log2(n));
    const pictures = [0, rounds - 1, rounds].map((played) => draw(n, played));
    expect(pictures.map((rows) => rows.some((row) => row.includes(GOLD)))).toEqual([
      false,
      false,
      true,
    ]);
    for (const rows of pictures) {
      const edges = [rows[0], rows.at(-1), ...rows.map((row) => [row[0], row.at(-1)])];
      expect(new Set(edges.flat()).size).toBe(1);
    }
  },
);

test.each([
  [2, 0],
  [5, 0],
  [12, 0],
  [128, 3],
])('of %i players after %i rounds, a seed is 8 px high or more on a phone', (n, rounds) => {
  const rows = draw(n, rounds);
  const scale = Math.min(PHONE.width / (rows[0]?.length ?? 0), PHONE.height / rows.length);
  expect(DIGIT_HEIGHT * scale).toBeGreaterThanOrEqual(8);
});

test('a round of a large bracket stays in the picture until its last tie is settled', () => {
  const heightOf = (bracket: (number | undefined)[]) => decodeGif(drawBracket(bracket, 64)).length;
  const [atFirst, afterOne] = [bracketAfter(64, 0), bracketAfter(64, 1)];
  expect(heightOf(afterOne.with(40, undefined))).toBe(heightOf(atFirst));
  expect(heightOf(afterOne)).toBeLessThan(heightOf(atFirst));
});
