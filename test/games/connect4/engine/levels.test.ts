import { expect, test } from 'vitest';
import { chooseMove, findHint } from '../../../../src/games/connect4/engine/choose-move.ts';
import { Lookahead } from '../../../../src/games/connect4/engine/lookahead.ts';
import { createTable, Solver } from '../../../../src/games/connect4/engine/solver.ts';
import type { Level } from '../../../../src/games/connect4/levels.ts';
import { LEVELS } from '../../../../src/games/connect4/levels.ts';
import { analyse, columnValues } from '../../../../src/games/connect4/review/analyse.ts';
import { isCostly } from '../../../../src/games/connect4/review/analysis.ts';
import { positionAfter } from '../../../../src/games/connect4/rules.ts';
import { loadBook, loadKernel, loadSolver } from '../../../../src/games/connect4/worker/load.ts';
import { seeded } from '../../../support/seeded.ts';
import { beginner, playOut, scoreOf } from './players.ts';

const solver = loadSolver();
const level = (name: Level, random: () => number) => (moves: string) =>
  chooseMove(solver, moves, name, random);

/** Every unfinished position from move 12 on, in seeded games between two middling players. */
function positions(seed: number, games: number) {
  const player = level('medium', seeded(seed));
  return Array.from({ length: games }, () => playOut(player, player)).flatMap((game) =>
    Array.from({ length: Math.max(0, game.length - 12) }, (_, index) => game.slice(0, 12 + index)),
  );
}

test('easy loses to a beginner', () => {
  const random = seeded(1);
  expect(scoreOf(level('easy', random), beginner(random), 200)).toBeLessThan(0.4);
});

test.each([
  ['medium', 'easy', 200],
  ['hard', 'medium', 20],
  ['perfect', 'hard', 6],
] as const)('%s scores at least 70%% against %s', (stronger, weaker, games) => {
  const random = seeded(2);
  const score = scoreOf(level(stronger, random), level(weaker, random), games);
  expect(score).toBeGreaterThanOrEqual(0.7);
});

// The benchmark plays enough games to hold tricky to its narrower targets.
test('tricky lies between medium and hard', () => {
  const random = seeded(7);
  const tricky = level('tricky', random);
  const againstMedium = scoreOf(tricky, level('medium', random), 40);
  expect(againstMedium).toBeGreaterThan(0.6);
  expect(againstMedium).toBeLessThan(0.95);
  expect(scoreOf(tricky, level('hard', random), 30)).toBeLessThan(0.45);
});

test('tricky mostly sets and stops an open three, which medium leaves to chance', () => {
  const count = (name: Level, moves: string, columns: number[]) => {
    const player = level(name, seeded(8));
    return Array.from({ length: 60 }, () => player(moves)).filter((c) => columns.includes(c))
      .length;
  };
  expect(count('tricky', '3344', [2, 5])).toBeGreaterThan(45);
  expect(count('medium', '3344', [2, 5])).toBeLessThan(35);
  expect(count('tricky', '334', [2, 5])).toBeGreaterThan(42);
  expect(count('medium', '334', [2, 5])).toBeLessThan(35);
});

test.each(LEVELS)('%s varies its game against the same opponent', (name) => {
  const player = level(name, seeded(3));
  const stubborn = (moves: string) => new Lookahead(moves).openColumns()[0] as number;
  expect(new Set(Array.from({ length: 4 }, () => playOut(stubborn, player))).size).toBeGreaterThan(
    1,
  );
});

test('perfect never gives up a win or a draw, and takes a win in one', () => {
  const perfect = level('perfect', seeded(4));
  for (const moves of positions(4, 15)) {
    const column = perfect(moves);
    expect(columnValues(solver, moves)[column - 1], moves).toBe(solver.value(moves));
    const board = new Lookahead(moves);
    const canWin = board
      .openColumns()
      .some((open) => positionAfter(moves + open).winning.length > 0);
    expect(positionAfter(moves + column).winning.length > 0, moves).toBe(canWin);
  }
});

test('perfect wins as soon and loses as late as can be', () => {
  const perfect = level('perfect', seeded(9));
  for (const moves of positions(9, 15)) {
    const after = moves + perfect(moves);
    if (positionAfter(after).outcome) continue;
    expect(0 - solver.score(after), moves).toBe(solver.score(moves));
  }
});

test("a hint counts the winner's moves, and following hints takes exactly that many", () => {
  const random = seeded(10);
  const hinted = (moves: string) => findHint(solver, moves, random).column;
  expect(findHint(solver, '121212', random)).toEqual({ column: 1, value: 1, inMoves: 1 });
  expect(findHint(solver, '3344', random)).toMatchObject({ value: 1, inMoves: 2 });
  expect(findHint(solver, '27374', random)).toMatchObject({ value: -1, inMoves: 1 });
  for (const moves of positions(10, 8).filter((_, index) => index % 3 === 0)) {
    const { value, inMoves } = findHint(solver, moves, random);
    const plies = playOut(hinted, hinted, moves).length - moves.length;
    expect(inMoves, moves).toBe(value === 0 ? undefined : Math.ceil(plies / 2));
  }
});

test('a hint that runs out of nodes keeps the value, and names no number', () => {
  class Hurried extends Solver {
    override within<T>(_nodes: number, work: () => T) {
      return super.within(0, work);
    }
  }
  const hurried = new Hurried(loadKernel(createTable(64)), loadBook());
  const all = positions(11, 8).filter((moves) => solver.value(moves) !== 0);
  const hints = all.map((moves) => ({ moves, ...findHint(hurried, moves, seeded(11)) }));
  expect(hints.some(({ inMoves }) => inMoves === undefined)).toBe(true);
  for (const { moves, column, value } of hints) {
    expect(columnValues(solver, moves)[column - 1], moves).toBe(value);
    expect(value, moves).toBe(solver.value(moves));
  }
});

test('perfect, when lost, lasts as long as it can and leaves more ways to go wrong than most moves that do', () => {
  const perfect = level('perfect', seeded(5));
  const slipShare = (moves: string) => {
    const board = new Lookahead(moves);
    const safe = board.openColumns().filter((reply) => board.score(reply, 2) >= 0);
    const values = columnValues(solver, moves);
    return safe.filter((reply) => values[reply - 1] !== 1).length / safe.length;
  };
  const shares = { chosen: 0, average: 0 };
  for (const moves of positions(5, 40).filter((at) => solver.value(at) === -1)) {
    const board = new Lookahead(moves);
    const column = perfect(moves);
    const scores = board.openColumns().map((open) => board.score(open, 6));
    expect(board.score(column, 6), moves).toBe(Math.max(...scores));
    const lasting = board
      .openColumns()
      .filter(
        (open) => board.score(open, 7) === 0 && solver.score(moves + open) === -solver.score(moves),
      );
    if (lasting.length < 2) continue;
    shares.chosen += slipShare(moves + column);
    for (const open of lasting) shares.average += slipShare(moves + open) / lasting.length;
  }
  expect(shares.chosen).toBeGreaterThan(shares.average);
});

test('a review finds exactly the moves that lowered the value', () => {
  const player = level('medium', seeded(6));
  for (const game of [playOut(player, player), playOut(player, player).slice(0, -1), '']) {
    const mistakes = game.split('').flatMap((column, index) => {
      const before = solver.value(game.slice(0, index));
      const played = game.slice(0, index) + column;
      const { outcome } = positionAfter(played);
      const after = outcome ? Number(outcome !== 'tie') : 0 - solver.value(played);
      return after < before ? [{ move: index + 1, before, after }] : [];
    });
    expect(analyse(solver, game).mistakes.filter(isCostly)).toMatchObject(mistakes);
  }
});
