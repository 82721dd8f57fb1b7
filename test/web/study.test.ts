import { expect, test } from 'vitest';
import {
  continuations,
  deleteFromHere,
  goTo,
  goToPly,
  makeMain,
  studyOf,
} from '../../src/web/page/analysis/study.ts';

const branched = ['441', '4412', '42'].reduce(goTo, studyOf('4453'));

test('a new move lengthens a line at its end, and branches anywhere else', () => {
  expect(branched.lines).toEqual(['4453', '4412', '42']);
  expect(continuations(branched, '44')).toEqual(['445', '441']);
  expect(goTo(branched, '441')).toEqual({ lines: branched.lines, line: '4412', moves: '441' });
});

test('stepping stays on the line, and stops at its ends', () => {
  const back = goToPly(goTo(branched, '4412'), -1);
  expect(back.moves).toBe('');
  expect(goToPly(back, 9).moves).toBe('4412');
});

test('a variation can become the main line', () => {
  expect(makeMain(branched).lines).toEqual(['42', '4453', '4412']);
});

test.for([
  ['4453', ['445', '4412', '42'], '445'],
  ['445', ['4412', '42'], '4412'],
  ['441', ['4453', '42'], '4453'],
  ['44', ['42'], '42'],
  ['4', [''], ''],
] as const)('deleting from %s leaves the rest in its order', ([moves, lines, line]) => {
  expect(deleteFromHere(goTo(branched, moves))).toEqual({ lines, line, moves: moves.slice(0, -1) });
});
