import { expect, test } from 'vitest';
import type { CommandScope } from '../../src/playground/page/commands/options.ts';
import { parseCommand } from '../../src/playground/page/commands/parse.ts';

const moves = { type: 3, name: 'moves', description: 'Any text' };
const scope = { commands: [{ name: 'analyse', options: [moves] }] } as CommandScope;

test.for([
  ['/analyse', {}],
  ['/analyse 4 4 5 3', { moves: '4 4 5 3' }],
  ['/analyse moves: Moves: 4 4', { moves: 'Moves: 4 4' }],
  ['/analyse https://connect4.example/?pos=44', { moves: 'https://connect4.example/?pos=44' }],
] as const)('the composer takes the text of %s whole', ([typed, options]) => {
  expect(parseCommand(typed, scope)).toEqual({ name: 'analyse', options });
});
