// Someone who does the daily puzzle: they read the board, think, and sometimes slip.

import { gridIn, longestLine, sidesOf } from './columns.ts';
import type { SeenButton, Sight } from './sight.ts';

const COLUMNS = [3, 2, 4, 1, 5, 0, 6];
const DEEPEST_WIN = 5;
/** The chance that a first or second try is a guess. */
const SLIP = 0.15;

/** Everyone meets the same few positions. */
const answers = new Map<string, number | undefined>();

/** The puzzle's buttons are `/puzzle:open:day` and `/puzzle:verb:slot:id:moves:tries:...`. */
export function puzzleButtonFor(sight: Sight, random: () => number): SeenButton | undefined {
  const buttons = sight.buttons.filter(({ game }) => game === '/puzzle');
  const wordsOf = ({ customId }: SeenButton): string[] => customId.split(':').slice(1);
  if (!sight.isPrivate)
    return buttons.find((button) => wordsOf(button)[0] === 'open' && wordsOf(button).length === 2);
  const daily = (verb: string): SeenButton[] =>
    buttons.filter((button) => wordsOf(button)[0] === verb && wordsOf(button)[1] === 'daily');
  const drops = daily('drop');
  if (!drops[0]) return daily('again')[0];
  const isGuess = Number(wordsOf(drops[0])[4]) <= 2 && random() < SLIP;
  const column = isGuess ? undefined : winningColumn(sight.text);
  return (
    drops.find(({ number }) => number === column) ?? drops[Math.floor(random() * drops.length)]
  );
}

/** The column, from 1, that forces the quickest win. */
function winningColumn(text: string): number | undefined {
  const grid = gridIn(text).map((row) => [...row]);
  const name = grid.join();
  if (answers.has(name)) return answers.get(name);
  const [own, other] = sidesOf(grid);
  const floorOf = (x: number): number => grid.findLastIndex((row) => row[x] === 'empty');
  const open = (): number[] => COLUMNS.filter((x) => floorOf(x) >= 0);
  const fours = (colour: string): number[] =>
    open().filter((x) => longestLine(grid, x, floorOf(x), colour) >= 4);

  function after(x: number, colour: string, holds: () => boolean): boolean {
    const row = grid[floorOf(x)] ?? [];
    row[x] = colour;
    const result = holds();
    row[x] = 'empty';
    return result;
  }

  function winIn(moves: number): number | undefined {
    const [four] = fours(own);
    if (four !== undefined || moves === 1) return four;
    const blocks = fours(other);
    return (blocks.length > 0 ? blocks : open()).find((x) =>
      after(x, own, () => isLost(moves - 1)),
    );
  }

  function isLost(moves: number): boolean {
    if (open().length === 0 || fours(other).length > 0) return false;
    const blocks = fours(own);
    return (blocks.length > 0 ? blocks : open()).every((x) =>
      after(x, other, () => winIn(moves) !== undefined),
    );
  }

  let x: number | undefined;
  for (let moves = 1; moves <= DEEPEST_WIN && x === undefined; moves++) x = winIn(moves);
  answers.set(name, x === undefined ? x : x + 1);
  return answers.get(name);
}
