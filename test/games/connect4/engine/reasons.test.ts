import { expect, test } from 'vitest';
import { chooseMove } from '../../../../src/games/connect4/engine/choose-move.ts';
import { analyse } from '../../../../src/games/connect4/review/analyse.ts';
import { isCostly } from '../../../../src/games/connect4/review/analysis.ts';
import { findHaste } from '../../../../src/games/connect4/review/reasons/haste.ts';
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
const lastMistake = (moves: string) =>
  analyse(solver, moves).mistakes.find(({ move }) => move === moves.length);

test.each([
  ['1212131', 6, 'missedBlock', 1],
  ['4455667', 4, 'openThree', 3],
  // Black was lost from move 2, but would learn nothing from that.
  ['4151316', 4, 'openThree', 3],
  // Red wins in the end, so red's missed four on move 7 is not the lesson.
  ['121213561', 8, 'missedBlock', 1],
])('the lesson of %s is move %i', (moves, move, type, column) => {
  expect(analyse(solver, moves).lesson).toMatchObject({ move, reason: { type, column } });
});

test('a game with no mistake has no lesson', () => {
  expect(analyse(solver, '4444')).toMatchObject({ mistakes: [], lesson: undefined, finalValue: 1 });
});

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
  ['fewerFours', '1', [41]],
])('%s in %s', (type, moves, marks) => {
  const cells = marks.map((mark) => ({ column: Math.floor(mark / 10), row: mark % 10 }));
  expect(lastMistake(moves)).toMatchObject({
    reason: { type, column: cells[0]?.column, cells },
    line: '',
  });
  const reason = lastMistake(moves)?.reason;
  expect(reason && isTrue(solver, moves, reason)).toBe(true);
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
  const phrase = mistake && reasonInWords(moves, mistake, { red: 'R', black: 'B' });
  expect(phrase && translatorFor().say(phrase)).toBe(words);
});

test('given moves are not judged', () => {
  const { mistakes, lesson } = analyse(solver, '1212131', 6);
  expect([mistakes, lesson]).toEqual([[], undefined]);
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
const mistakes = Array.from({ length: 20 }, (_, game) =>
  playOut(medium, game % 3 === 0 ? easy : medium),
).flatMap((game) =>
  analyse(solver, game).mistakes.map((mistake) => ({
    ...mistake,
    moves: game.slice(0, mistake.move),
  })),
);

test('every reason given in seeded games is true', () => {
  const types = new Set<string>();
  for (const { moves, reason, ...mistake } of mistakes) {
    if (!reason) continue;
    types.add(reason.type);
    expect(isTrue(solver, moves, reason), `${reason.type} in ${moves}`).toBe(true);
    expect([reason.cells[0]?.column, mistake.line], moves).toEqual([reason.column, '']);
  }
  expect(types.size).toBeGreaterThanOrEqual(10);
});

test('a mistake with no reason was costly or hasty, and has a line in which no move is', () => {
  const unexplained = mistakes.filter(({ reason }) => !reason);
  expect(unexplained.length).toBeGreaterThan(10);
  for (const { moves, ...mistake } of unexplained) {
    const { line } = mistake;
    expect(isCostly(mistake) || mistake.losesIn !== undefined, moves).toBe(true);
    expect(line.length === 8 || positionAfter(moves + line).outcome, moves).toBeTruthy();
    for (let ply = 1; ply <= line.length; ply++) {
      const at = moves + line.slice(0, ply);
      const { outcome } = positionAfter(at);
      const value = outcome ? -Number(outcome !== 'tie') : solver.value(at);
      expect(value === (ply % 2 === 1 ? mistake.after : -mistake.after), at).toBe(true);
      if (value === 1)
        expect(findHaste(solver, at.slice(0, -1), Number(at.at(-1))), at).toBeUndefined();
    }
  }
});

test("a threat's marked chips are on the board, and are all its owner's", () => {
  const own = ['missedFour', 'missedDouble', 'missedSequence', 'spoiledThreat'];
  const marked = mistakes.filter(({ reason }) => reason?.chips.length);
  expect(marked.length).toBeGreaterThan(30);
  for (const { moves, reason } of marked) {
    const owner = positionAfter(
      own.includes(reason?.type ?? '') ? moves.slice(0, -1) : moves,
    ).toMove;
    const colours = reason?.chips.map((cell) => chipAt(positionAfter(moves), cell));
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
