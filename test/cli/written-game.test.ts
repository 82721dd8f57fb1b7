import { expect, test } from 'vitest';
import { movesIn } from '../../src/cli/solve/written-game.ts';

test.each([
  '4 4 5 3',
  'Moves: 4 4 5 3',
  '-# Moves: 4 4 5 3',
  '**Moves:** 4453',
  '4,4,5,3',
  '[4, 4, 5, 3]',
  '4-4-5-3',
  '4 → 4 → 5 → 3 # mine',
  '4️⃣4️⃣5️⃣3️⃣',
  'ddec',
  'D D E C',
  'd1 d2 e1 c1',
  '1. d1 d2 2. e1 c1',
  'https://connect4.example/en/?pos=4453',
  'connect4.example/?lang=en&pos=4453&x=1',
  '44\u200b53',
  '4453,win',
  '4453 2',
  '"4453";12',
])('reads %s as 4453', (line) => {
  expect(movesIn(line)).toBe('4453');
});

test.each([
  ['443 -2', '443'],
  ['4 -1', '4'],
  ['3 0', '3'],
  ['3 a note', '3'],
  ['3 wins in 7', '3'],
  ['443 12', '443'],
  ['Moves: 4 4', '44'],
  ['Moves: 4', '4'],
])('reads %s as %s', (line, moves) => {
  expect(movesIn(line)).toBe(moves);
});

test.each([
  '4 4',
  '4,4',
  '44 53',
  '1,4453',
  '4 4 5 3 win',
  'd1 d1',
  'd6 d5',
  ',4',
  '1) 4 4 5 3',
  '1,4 4 5 3',
  '4 4 5 3,2',
  '4453 445',
  '44 5 3',
  '123,44',
  '1,Ada,4453',
  '1 Ada 4 4 5 3',
  '1,"Moves: 4 4"',
  '1 ddec',
  '1 d1 d2',
  '… 4 5 3',
  '4 4 5 ...',
])('refuses %s, with the form to use', (line) => {
  expect(() => movesIn(line)).toThrow('like 4453');
});
