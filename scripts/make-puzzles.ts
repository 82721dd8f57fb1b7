// Checks every puzzle in assets/puzzles.txt, and appends those that it lacks.
// See src/games/connect4/puzzle/README.md.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { PUZZLES_PATH } from '../src/games/connect4/puzzle/bank.ts';
import { DAILIES } from '../src/games/connect4/puzzle/numbers.ts';
import { positionAfter } from '../src/games/connect4/rules.ts';
import { seeded } from '../test/support/seeded.ts';
import { type Entry, examine } from './puzzles/examine.ts';
import { playGame } from './puzzles/games.ts';

const SEED = 20_261_221;
/** The lowest rating of each band of difficulty, which is a weekday's: Monday first. */
const BANDS = [0, 1000, 1200, 1400, 1600, 1800, 2000];
/** Raise this to add practice puzzles. */
const PRACTICE_PER_BAND = 600;
const FEWEST_CHIPS = 8;

function bandOf({ rating }: Entry): number {
  return BANDS.findLastIndex((lowest) => rating >= lowest);
}

/** The same for a position and its mirror image, in whatever order the moves came. */
function positionKey(moves: string): string {
  const columns = positionAfter(moves).stacks.map((stack) => stack.join());
  const views = [columns.join('|'), columns.toReversed().join('|')];
  return views.sort((a, b) => a.localeCompare(b)).join('/');
}

function lineOf({ moves, winIn, rating, theme }: Entry): string {
  return `${moves} ${winIn} ${rating} ${theme}`;
}

function readChecked(): Entry[] {
  if (!existsSync(PUZZLES_PATH)) return [];
  const seen = new Set<string>();
  const lines = readFileSync(PUZZLES_PATH, 'utf8').trimEnd().split('\n');
  return lines.map((line, index) => {
    const entry = examine(line.split(' ')[0] ?? '');
    if (!entry || lineOf(entry) !== line) throw new Error(`Puzzle ${index + 1} is wrong: ${line}`);
    const key = positionKey(entry.moves);
    if (seen.has(key)) throw new Error(`Puzzle ${index + 1} repeats an earlier one: ${line}`);
    seen.add(key);
    return entry;
  });
}

/** New puzzles to fill every band. Each game gives one at most, so that none leads to another. */
function findMissing(shipped: readonly Entry[]): Entry[] {
  const random = seeded(SEED + shipped.length);
  const seen = new Set(shipped.map(({ moves }) => positionKey(moves)));
  const wanted = DAILIES / BANDS.length + PRACTICE_PER_BAND;
  const missing = BANDS.map((_, band) => wanted - shipped.filter((e) => bandOf(e) === band).length);
  const need = (entry: Entry): number => missing[bandOf(entry)] ?? 0;
  const found: Entry[] = [];
  while (missing.some((count) => count > 0)) {
    const game = playGame(random);
    const [entry] = Array.from(game, (_, played) => game.slice(0, played))
      .slice(FEWEST_CHIPS)
      .flatMap((moves) => (seen.has(positionKey(moves)) ? [] : (examine(moves) ?? [])))
      .sort((a, b) => need(b) - need(a));
    if (!entry || need(entry) <= 0) continue;
    missing[bandOf(entry)] = need(entry) - 1;
    seen.add(positionKey(entry.moves));
    found.push(entry);
    if (found.length % 500 === 0) console.log(`Found ${found.length}`);
  }
  return found;
}

/** Puts the dailies first: each from its weekday's band, with a theme unlike the day before's. */
function dailiesFirst(found: readonly Entry[]): Entry[] {
  const rest = [...found];
  const dailies: Entry[] = [];
  for (let day = 0; day < DAILIES; day++) {
    const at = rest.findIndex(
      (entry) => bandOf(entry) === day % BANDS.length && entry.theme !== dailies.at(-1)?.theme,
    );
    if (at < 0) throw new Error(`No puzzle is left for day ${day}`);
    dailies.push(...rest.splice(at, 1));
  }
  return [...dailies, ...rest];
}

function printCounts(title: string, entries: readonly Entry[]): void {
  const counts: Record<string, Record<number, number>> = {};
  for (const { theme, winIn } of entries) {
    counts[theme] ??= {};
    counts[theme][winIn] = (counts[theme][winIn] ?? 0) + 1;
  }
  console.log(`${entries.length} ${title}, by theme and moves to win`);
  console.table(counts);
}

const shipped = readChecked();
const found = findMissing(shipped);
const added = shipped.length === 0 ? dailiesFirst(found) : found;
appendFileSync(PUZZLES_PATH, added.map((entry) => `${lineOf(entry)}\n`).join(''));
const all = [...shipped, ...added];
console.log(`Checked ${shipped.length} puzzles and added ${added.length}.`);
printCounts('dailies', all.slice(0, DAILIES));
printCounts('practice puzzles', all.slice(DAILIES));
