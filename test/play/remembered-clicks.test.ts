import { expect, test } from 'vitest';
import { dice } from '../../src/games/dice/index.ts';
import { startDice } from '../../src/games/dice/step.ts';
import { diceTable } from '../../src/games/dice/table/index.ts';
import { openTable } from '../../src/games/dice/table/step.ts';
import { isOlderThanMemory, newGame, withRequest } from '../../src/play/stored-game.ts';
import { ada, contextOf } from '../support/contexts.ts';

test.for([
  ['a table still acts on', diceTable, openTable, false],
  ['a solo game no longer acts on', dice, startDice, true],
] as const)('%s a click that arrives after seven newer ones', ([, rules, start, isTooOld]) => {
  const state = start(contextOf(ada, Array(20).fill(1)), 600);
  const game = newGame({ id: '1', rules, state, place: { channelId: '1' } });
  const later = ['3', '4', '5', '6', '7', '8', '9'].reduce(withRequest, game);
  expect(isOlderThanMemory(later, '2')).toBe(isTooOld);
});
