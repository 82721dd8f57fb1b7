import { expect, test } from 'vitest';
import { playOut, startDailyDice, stepDaily } from '../../../src/games/dice/daily/step.ts';
import { totalsOf } from '../../../src/games/dice/rules.ts';
import { roundOf } from '../../../src/games/dice/state.ts';
import { ada, stateOf } from '../../support/contexts.ts';
import { seededDice } from '../../support/dice.ts';

test('wherever a player walks away, five rounds are scored', () => {
  const context = { by: ada, now: 0, roll: seededDice(1) };
  const terms = { today: { day: 0, endsAt: 1 }, channelId: '1', idleSeconds: 600 };
  let state = startDailyDice(context, terms);
  const scored = [];
  while (!state.ended) {
    scored.push(totalsOf(playOut(state).hands).rounds);
    const type = state.final ? 'again' : 'keep';
    state = stateOf(stepDaily(state, { type, round: roundOf(state) }, context));
  }
  expect(scored).toEqual(Array(9).fill(5));
  expect(stepDaily(state, { type: 'again', round: 5 }, context).type).toBe('stale');
});
