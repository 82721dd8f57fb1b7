import { readFileSync } from 'node:fs';
import { packagePath } from '../../../base/package-path.ts';
import { DAILIES, FIRST_DAY } from './numbers.ts';
import { type Theme, themeNamed } from './themes.ts';
import { WITHHELD } from './withheld.ts';

export interface Puzzle {
  /** Its line in the file, from 1. */
  readonly id: number;
  readonly moves: string;
  /** Counts the solver's own moves. */
  readonly winIn: number;
  readonly rating: number;
  readonly theme: Theme | undefined;
}

/** One `MOVES WIN_IN RATING THEME` a line: the dailies in order, then the practice pool. */
export const PUZZLES_PATH = packagePath('assets', 'puzzles.txt');
/** A practice puzzle is drawn from this many that are nearest to the player's rating. */
const NEAREST = { ofAll: 300, ofTheme: 50 } as const;

let loaded: readonly Puzzle[] | undefined;

function allPuzzles(): readonly Puzzle[] {
  loaded ??= readFileSync(PUZZLES_PATH, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line, index) => {
      const [moves = '', winIn, rating, word] = line.split(' ');
      const theme = themeNamed(word);
      return { id: index + 1, moves, winIn: Number(winIn), rating: Number(rating), theme };
    });
  return loaded;
}

export function puzzleById(id: number): Puzzle | undefined {
  return allPuzzles()[id - 1];
}

/** `day` counts from 1970. The dailies repeat without end, in both directions. */
export function dailyPuzzle(day: number): Puzzle {
  const index = (((day - FIRST_DAY) % DAILIES) + DAILIES) % DAILIES;
  return pick(allPuzzles(), index);
}

/** Never a daily, and a recent one only if all are recent. `roll` gives 1 to `sides`, as a die. */
export function practicePuzzle(
  rating: number,
  recentIds: readonly number[],
  roll: (sides: number) => number,
  theme?: Theme,
): Puzzle {
  const pool = allPuzzles()
    .slice(DAILIES)
    .filter((puzzle) => !WITHHELD.has(puzzle.id) && (!theme || puzzle.theme === theme));
  const recent = new Set(recentIds);
  const fresh = pool.filter(({ id }) => !recent.has(id));
  const nearest = (fresh.length > 0 ? fresh : pool)
    .sort((a, b) => Math.abs(a.rating - rating) - Math.abs(b.rating - rating))
    .slice(0, theme ? NEAREST.ofTheme : NEAREST.ofAll);
  return pick(nearest, roll(nearest.length) - 1);
}

function pick(puzzles: readonly Puzzle[], index: number): Puzzle {
  const puzzle = puzzles[index];
  if (!puzzle) throw new Error(`There is no puzzle at ${index}, of ${puzzles.length}`);
  return puzzle;
}
