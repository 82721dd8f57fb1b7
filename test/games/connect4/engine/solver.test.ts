import { describe, expect, test } from 'vitest';
import { Lookahead } from '../../../../src/games/connect4/engine/lookahead.ts';
import { createTable } from '../../../../src/games/connect4/engine/solver.ts';
import { COLUMN_NUMBERS, isFull, positionAfter } from '../../../../src/games/connect4/rules.ts';
import { loadSolver } from '../../../../src/games/connect4/worker/load.ts';
import { seeded } from '../../../support/seeded.ts';

function replies(moves: string) {
  const position = positionAfter(moves);
  return COLUMN_NUMBERS.filter((column) => !isFull(position, column)).map((c) => moves + c);
}

function isOver(moves: string) {
  return positionAfter(moves).outcome !== undefined;
}

/** The score, from the rules of the game alone. */
function minimax(moves: string, known = new Map<string, number>()): number {
  const { outcome, stacks } = positionAfter(moves);
  if (outcome) return outcome === 'tie' ? 0 : Math.ceil(moves.length / 2) - 22;
  const key = stacks.map((stack) => stack.map((colour) => colour[0]).join('')).join();
  let best = known.get(key);
  if (best !== undefined) return best;
  const all = replies(moves);
  const ending = all.find(isOver);
  best = Math.max(...(ending ? [ending] : all).map((reply) => 0 - minimax(reply, known)));
  known.set(key, best);
  return best;
}

/** A random game in which nobody leaves a win in one, so that its value is not obvious. */
function quietGame(random: () => number, plies: number): string {
  let moves = '';
  while (moves.length < plies) {
    const quiet = replies(moves)
      .map((reply) => ({ reply, order: random() }))
      .sort((a, b) => a.order - b.order)
      .find(({ reply }) => reply.length === 41 || !replies(reply).some(isOver));
    moves = quiet && !isOver(quiet.reply) ? quiet.reply : '';
  }
  return moves;
}

function mirrored(moves: string) {
  return moves.replace(/./g, (digit) => String(8 - Number(digit)));
}

describe('the search', () => {
  const solver = loadSolver({ book: false });

  test('agrees with a plain minimax on late positions', () => {
    const random = seeded(1);
    const seen = new Set<number>();
    for (let game = 0; game < 130; game++) {
      const moves = quietGame(random, 30 + (game % 12));
      const score = minimax(moves);
      const value = Math.sign(score);
      seen.add(value);
      expect(solver.value(moves), moves).toBe(value);
      expect(solver.isAtLeast(moves, -1)).toBe(true);
      expect(solver.isAtLeast(moves, 0), moves).toBe(value >= 0);
      expect(solver.isAtLeast(moves, 1), moves).toBe(value === 1);
      expect(solver.score(moves), moves).toBe(score);
    }
    expect(seen.size).toBe(3);
  });

  test('gives a middle game the score of its best reply, and of its mirror image', () => {
    const random = seeded(2);
    // A table this small overflows, and shares nothing with the other solver.
    const cramped = loadSolver({ book: false, table: createTable(1) });
    for (let game = 0; game < 150; game++) {
      const moves = quietGame(random, 14 + (game % 12));
      const best = Math.max(...replies(moves).map((reply) => 0 - solver.score(reply)));
      expect(cramped.score(mirrored(moves)), moves).toBe(best);
    }
  });

  test('answers every target and every guess alike, in any order', () => {
    const random = seeded(3);
    const fresh = loadSolver({ book: false, table: createTable(1) });
    for (let game = 0; game < 40; game++) {
      const moves = quietGame(random, 18 + (game % 14));
      const score = solver.score(moves);
      for (let question = 0; question < 12; question++) {
        const target = Math.floor(random() * 45) - 22;
        expect(fresh.scoresAtLeast(moves, target), `${moves} ${target}`).toBe(score >= target);
        expect(solver.score(moves, target), `${moves} ${target}`).toBe(score);
      }
    }
  });

  test('finds a win within five moves exactly when a plain look-ahead does', () => {
    const random = seeded(4);
    const seen = new Set<boolean>();
    for (let game = 0; game < 60; game++) {
      const moves = quietGame(random, 18 + (game % 14));
      const board = new Lookahead(moves);
      const wins = board.openColumns().some((column) => board.score(column, 9, 0, 1) > 0);
      seen.add(wins);
      expect(solver.scoresAtLeast(moves, 17 - Math.floor(moves.length / 2)), moves).toBe(wins);
    }
    expect(seen.size).toBe(2);
  });

  test('drops a search that passes its budget, and is still right afterwards', () => {
    const moves = '4444441267';
    const score = solver.score(moves);
    solver.clear();
    const before = solver.nodes;
    const nested = () => solver.within(1e9, () => solver.score(moves));
    expect(solver.within(100, nested)).toBeUndefined();
    expect(solver.nodes - before).toBeLessThan(200);
    expect(solver.score(moves)).toBe(score);
  });

  test('takes a win in one before it minds a threat', () => {
    expect(solver.value('121212')).toBe(1);
    expect(solver.value('273747')).toBe(1);
    expect(solver.score('121212')).toBe(18);
  });

  test('sees that two threats cannot both be stopped', () => {
    expect(solver.value('27374')).toBe(-1);
    expect(solver.score('27374')).toBe(-18);
  });

  test('counts nodes, remembers what it proved, and forgets when cleared', () => {
    const cost = () => {
      const before = solver.nodes;
      solver.value('4444441267');
      return solver.nodes - before;
    };
    solver.clear();
    const cold = cost();
    expect(cost()).toBeLessThan(cold);
    solver.clear();
    expect(cost()).toBe(cold);
  });
});
