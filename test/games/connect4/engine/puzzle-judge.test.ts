import { describe, expect, it } from 'vitest';
import { practicePuzzle } from '../../../../src/games/connect4/puzzle/bank.ts';
import { judgeMove } from '../../../../src/games/connect4/puzzle/judge.ts';
import { positionAfter } from '../../../../src/games/connect4/rules.ts';
import { loadSolver } from '../../../../src/games/connect4/worker/load.ts';
import { seededDice } from '../../../support/dice.ts';
import { PlainGame } from './plain-search.ts';

const solver = loadSolver();
const DRAWN_GAME = '441762455537467554571241637733332612611622';

/** Checks all that a verdict claims against the plain search. */
function check(verdict, moves, column, winIn) {
  const label = `${moves} then ${column}, to win in ${winIn}`;
  const before = new PlainGame(moves);
  if (before.makesFour(column)) return expect(verdict, label).toEqual({ type: 'solved' });
  expect(verdict.type, label).toBe(before.moveWins(column, winIn) ? 'right' : 'wrong');

  const game = new PlainGame(moves + column);
  if (game.open().length === 0) return expect(verdict.reply, label).toBeUndefined();
  expect(game.open(), label).toContain(verdict.reply);
  if (verdict.type === 'right') {
    const lasts = (reply) => game.after(reply, () => [1, 2, 3, 4].find((n) => game.wins(n)));
    return expect(lasts(verdict.reply), label).toBe(Math.max(...game.open().map(lasts)));
  }

  const loses = game.open().some((reply) => game.makesFour(reply));
  expect(game.makesFour(verdict.reply), label).toBe(loses);
  expect(loses || !game.after(verdict.reply, () => game.wins(winIn - 1)), label).toBe(true);
  const shown = moves + column + verdict.reply;
  const { outcome } = positionAfter(shown);
  expect(verdict.left, label).toBe(outcome ? (loses ? -1 : 0) : solver.value(shown));
  const blocks = game.threats().join() === String(verdict.reply);
  const holds = { missedFour: before.wins(1), loses, blocked: blocks, tooSlow: true };
  expect(verdict.why, label).toBe(Object.keys(holds).find((why) => holds[why]));
}

describe('judging a puzzle move', () => {
  it('agrees with a plain search on every column, all the way through puzzles', () => {
    const roll = seededDice(1);
    const met = new Set();
    for (let rating = 800; rating <= 2200; rating += 50) {
      let { moves, winIn } = practicePuzzle(rating, [], roll);
      for (; ; winIn--) {
        const tries = new PlainGame(moves)
          .open()
          .map((column) => ({ column, verdict: judgeMove(solver, moves, column, winIn) }));
        for (const { column, verdict } of tries) {
          check(verdict, moves, column, winIn);
          met.add(verdict.why ?? verdict.type);
        }
        const good = tries.filter(({ verdict }) => verdict.type !== 'wrong');
        const { column, verdict } = good[roll(good.length) - 1];
        if (verdict.type === 'solved') break;
        moves += `${column}${verdict.reply}`;
      }
    }
    expect(met).toEqual(new Set(['solved', 'right', 'missedFour', 'loses', 'blocked', 'tooSlow']));
  });

  it('does not promise a late win to a player who is now lost', () => {
    expect(judgeMove(solver, '47424445456', 3, 2)).toMatchObject({ type: 'wrong', left: -1 });
  });

  it('accepts passing over a four only while the win still comes in time', () => {
    expect(judgeMove(solver, '334455', 1, 2)).toEqual({ type: 'right', reply: 2 });
    expect(judgeMove(solver, '334455', 1, 1)).toMatchObject({ type: 'wrong', why: 'missedFour' });
  });

  it('replies with the last cell, and has no reply on a full board', () => {
    const [secondLast, last] = Array.from(DRAWN_GAME.slice(40), Number);
    expect(judgeMove(solver, DRAWN_GAME.slice(0, 40), secondLast, 2)).toMatchObject({
      reply: last,
    });
    expect(judgeMove(solver, DRAWN_GAME.slice(0, 41), last, 2)).toEqual({
      type: 'wrong',
      why: 'tooSlow',
      left: 0,
    });
  });

  it('refuses an illegal move', () => {
    expect(() => judgeMove(solver, '444444', 4, 2)).toThrow('full column 4');
    expect(() => judgeMove(solver, '44', 8, 2)).toThrow('not a column');
  });
});
