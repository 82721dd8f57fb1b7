import { expect, test } from 'vitest';
import { chooseMove } from '../../../../src/games/connect4/engine/choose-move.ts';
import { analyse } from '../../../../src/games/connect4/review/analyse.ts';
import type { Explanation } from '../../../../src/games/connect4/review/analysis.ts';
import { explain } from '../../../../src/games/connect4/review/explain.ts';
import { reasonInWords } from '../../../../src/games/connect4/review/words.ts';
import {
  COLUMN_NUMBERS,
  chipAt,
  isFull,
  positionAfter,
} from '../../../../src/games/connect4/rules.ts';
import { loadSolver } from '../../../../src/games/connect4/worker/load.ts';
import { translatorFor } from '../../../../src/ui/translator.ts';
import { seeded } from '../../../support/seeded.ts';
import { playOut } from './players.ts';
import { isTrue } from './proofs.ts';

const solver = loadSolver();

function lastMistake(moves: string) {
  const [mistake] = analyse(solver, moves, moves.length - 1).mistakes;
  return mistake && { ...mistake, ...explain(solver, moves, mistake) };
}

// The last move is the mistake. A cell is written as its column, then its row.
test.each([
  ['missedFour', '1212123', [14]],
  ['missedBlock', '121213', [14]],
  ['underThreat', '23344725', [52]],
  ['openThree', '4455', [31, 21, 61]],
  ['allowedDouble', '45333512555', [22, 42, 43]],
  ['missedDouble', '44551', [31, 21, 61]],
  ['spoiledThreat', '6345413613532', [22]],
  ['allowedSequence', '45515346', [32, 21, 43, 44, 54]],
  ['missedSequence', '7556534535465', [21, 43, 33, 23, 63]],
  ['oddRow', '34341665754374335553445222277621', [65, 55, 45, 75]],
  ['evenRow', '424344554646366323', [12, 22, 32, 42]],
  ['lastingThreat', '471663374464', [52, 42, 32, 62]],
  ['wastedThreat', '231534', [61]],
  ['allowedThree', '162612', [41, 31]],
  ['missedThree', '254351254354', [33, 34]],
  ['fewerFours', '1', [41]],
  ['farFour', '231534655344', [23, 34, 45, 56]],
])('%s in %s', (type, moves, marks) => {
  const cells = marks.map((mark) => ({ column: Math.floor(mark / 10), row: mark % 10 }));
  const mistake = lastMistake(moves);
  expect(mistake?.reason).toMatchObject({ type, column: cells[0]?.column, cells });
  expect(mistake && isTrue(solver, moves, mistake)).toBe(true);
});

test('the proofs refuse a threat that is not there, and a line that does not win', () => {
  const moves = '471663374464';
  const { reason, line } = lastMistake(moves) as Explanation;
  const elsewhere = { ...reason, cells: [{ column: 5, row: 3 }] };
  expect(isTrue(solver, moves, { reason: elsewhere, line })).toBe(false);
  expect(isTrue(solver, moves, { reason, line: { from: moves, columns: '66' } })).toBe(false);
});

test.each([
  ['121213', 'B did not block the three in column 1.'],
  ['435461', "B did not block R's three across columns 4 to 6. Column 7 would have blocked it."],
  [
    '112247',
    "B did not block the gap in R's line from column 1 to 4. Column 3 would have blocked it.",
  ],
  [
    '1223433447',
    "B did not block R's diagonal three in columns 1 to 3. Column 4 would have blocked it.",
  ],
])('the threat that %s ignores is described as it lies', (moves, words) => {
  const mistake = lastMistake(moves);
  const phrase = mistake && reasonInWords(mistake, mistake.reason, { red: 'R', black: 'B' });
  expect(phrase && translatorFor().say(phrase)).toBe(words);
});

test('given moves are not judged', () => {
  expect(analyse(solver, '1212131', 6).mistakes).toEqual([]);
});

test('a fight for a row says whose four it was', () => {
  const thrownAway = '3434166575437433555344522227762';
  expect(lastMistake(thrownAway)?.reason).toMatchObject({ type: 'oddRow', isOwn: true });
  expect(lastMistake(`${thrownAway}1`)?.reason).toMatchObject({ type: 'oddRow', isOwn: false });
});

test('what no move could prevent is no mistake', () => {
  expect(lastMistake('445566')).toBeUndefined();
});

const random = seeded(12);
const easy = (moves: string) => chooseMove(solver, moves, 'easy', random);
const medium = (moves: string) => chooseMove(solver, moves, 'medium', random);
const mistakes = Array.from({ length: 12 }, (_, game) =>
  playOut(medium, game % 3 === 0 ? easy : medium),
).flatMap((game) =>
  analyse(solver, game).mistakes.map((mistake) => ({
    ...mistake,
    ...explain(solver, game.slice(0, mistake.move), mistake),
    moves: game.slice(0, mistake.move),
  })),
);

test('every reason given in seeded games is true, and so is its line', () => {
  for (const { moves, reason, line } of mistakes) {
    expect(isTrue(solver, moves, { reason, line }), `${reason.type} in ${moves}`).toBe(true);
    expect(reason.cells[0]?.column, moves).toBe(reason.column);
  }
  expect(new Set(mistakes.map(({ reason }) => reason.type)).size).toBeGreaterThanOrEqual(10);
});

test("a threat's marked chips are on the board, and are all its owner's", () => {
  const own = [
    'missedFour',
    'missedDouble',
    'missedSequence',
    'spoiledThreat',
    'wastedThreat',
    'missedThree',
  ];
  const marked = mistakes.filter(({ reason }) => reason.chips.length);
  expect(marked.length).toBeGreaterThan(20);
  for (const { moves, reason } of marked) {
    const owner = positionAfter(own.includes(reason.type) ? moves.slice(0, -1) : moves).toMove;
    const colours = reason.chips.map((cell) => chipAt(positionAfter(moves), cell));
    expect(new Set(colours), moves).toEqual(new Set([owner]));
  }
});

test('a hasty move loses as soon as is said, and just the better columns last much longer', () => {
  const hasty = mistakes.filter(({ losesIn }) => losesIn);
  expect(hasty.length).toBeGreaterThan(2);
  const lasts = (moves: string) => 22 - solver.score(moves) - Math.floor(moves.length / 2);
  for (const { moves, ...mistake } of hasty) {
    const [earlier, losesIn] = [moves.slice(0, -1), lasts(moves)];
    const better = COLUMN_NUMBERS.filter(
      (column) =>
        !isFull(positionAfter(earlier), column) &&
        lasts(earlier + column) >= Math.max(2 * losesIn, losesIn + 4),
    );
    expect(mistake, moves).toMatchObject({ losesIn, better });
  }
});
