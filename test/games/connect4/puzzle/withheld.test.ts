import { expect, test } from 'vitest';
import {
  type Puzzle,
  practicePuzzle,
  puzzleById,
} from '../../../../src/games/connect4/puzzle/bank.ts';
import { losesWithin } from '../../../../src/games/connect4/puzzle/forced-win.ts';
import { DAILIES } from '../../../../src/games/connect4/puzzle/numbers.ts';
import { ThreatBoard } from '../../../../src/games/connect4/puzzle/threat-board.ts';
import { WITHHELD } from '../../../../src/games/connect4/puzzle/withheld.ts';

type Chips = [number, number, number];

/** One bit for each colour in each cell, 28 bits to a number. */
function chipsOf(moves: string) {
  const [chips, heights] = [[0, 0, 0] as Chips, Array(8).fill(0)];
  for (const [at, column] of moves.split('').map(Number).entries()) {
    const bit = (at % 2) * 42 + (column - 1) * 6 + heights[column]++;
    chips[Math.floor(bit / 28) as 0] |= 1 << (bit % 28);
  }
  return chips;
}

const holds = (all: Chips, some: Chips) =>
  ((some[0] & ~all[0]) | (some[1] & ~all[1]) | (some[2] & ~all[2])) === 0;

/** Whether right moves, against any replies, lead to those chips. */
function leadsTo(moves: string, winIn: number, goal: Chips, length: number): boolean {
  if (moves.length === length) return true;
  const steps = (from: string) =>
    '1234567'
      .split('')
      .filter((column) => from.split(column).length <= 6 && holds(goal, chipsOf(from + column)))
      .map((column) => from + column);
  return steps(moves)
    .filter((moved) => losesWithin(new ThreatBoard(moved), winIn - 1))
    .some((moved) => steps(moved).some((replied) => leadsTo(replied, winIn - 1, goal, length)));
}

const puzzles: (Puzzle & { chips: Chips; mirrored: Chips })[] = [];
for (let puzzle = puzzleById(1); puzzle; puzzle = puzzleById(puzzle.id + 1)) {
  const mirrored = chipsOf(puzzle.moves.replace(/\d/g, (column) => `${8 - Number(column)}`));
  puzzles.push({ ...puzzle, chips: chipsOf(puzzle.moves), mirrored });
}

function passesThrough(first: (typeof puzzles)[number], later: typeof first) {
  const turns = (later.moves.length - first.moves.length) / 2;
  if (turns < 1 || turns % 1 !== 0 || later.winIn > first.winIn - turns) return false;
  return [later.chips, later.mirrored].some(
    (goal) =>
      holds(goal, first.chips) && leadsTo(first.moves, first.winIn, goal, later.moves.length),
  );
}

test('just those practice puzzles are withheld whose solution meets a daily, or lies within its solution', () => {
  const dailies = puzzles.slice(0, DAILIES);
  const overlapping = puzzles
    .slice(DAILIES)
    .filter((one) =>
      dailies.some((daily) => passesThrough(one, daily) || passesThrough(daily, one)),
    );
  expect(overlapping.map(({ id }) => id).join(' ')).toBe([...WITHHELD].join(' '));
});

test('a withheld puzzle is not given, even when it is the only new one', () => {
  const recent = puzzles.map(({ id }) => id).filter((id) => !WITHHELD.has(id));
  expect(recent).toContain(practicePuzzle(1500, recent, () => 1).id);
});
