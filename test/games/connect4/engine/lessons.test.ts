import { expect, test } from 'vitest';
import { analyse } from '../../../../src/games/connect4/review/analyse.ts';
import { chooseLesson } from '../../../../src/games/connect4/review/lesson.ts';
import { readNotation } from '../../../../src/games/connect4/review/notation.ts';
import { loserOf } from '../../../../src/games/connect4/review/result.ts';
import { tellStory } from '../../../../src/games/connect4/review/story.ts';
import { storyInWords } from '../../../../src/games/connect4/review/story-words.ts';
import { loadSolver } from '../../../../src/games/connect4/worker/load.ts';
import type { Colour } from '../../../../src/games/two-player/colour.ts';
import { translatorFor } from '../../../../src/ui/translator.ts';
import { seeded } from '../../../support/seeded.ts';
import { beginner, playOut } from './players.ts';
import { isTrueStory } from './proofs.ts';

const solver = loadSolver();
/** Both sides play as well as can be. */
const PERFECT = '44444432655555323332267623526661117777711';

function review(notation: string, reader?: Colour) {
  const game = readNotation(notation);
  if (!game) throw new Error(`${notation} is no game`);
  const analysis = analyse(solver, game.moves, game.given);
  const loser = loserOf(game);
  const lost = loser && { ...game, loser, turningPoint: analysis.turningPoint };
  return {
    lesson: chooseLesson(analysis, loser, reader),
    lost,
    story: lost && tellStory(solver, lost),
  };
}

test.each([
  ['1212131', 6, 'missedBlock', 1],
  ['4455667', 4, 'openThree', 3],
  ['4354617', 6, 'missedBlock', 7],
  // Black was lost from move 2, but would learn nothing from that.
  ['4151316', 4, 'openThree', 3],
  // Red wins in the end, so red's missed four on move 7 is not the lesson.
  ['121213561', 8, 'missedBlock', 1],
])('the lesson of %s is move %i', (moves, move, type, column) => {
  expect(review(moves).lesson).toMatchObject({ move, tactic: { type, column } });
});

test("a player's lesson is their own, or the loser's if they made no mistake", () => {
  expect(review('121213561', 'red').lesson).toMatchObject({ move: 7 });
  expect(review('121213561', 'black').lesson).toMatchObject({ move: 8 });
  expect(review('4141414', 'red').lesson).toMatchObject({ move: 6 });
});

test('a game with no mistake and no loser has no lesson', () => {
  expect(review('4444a').lesson).toBeUndefined();
});

test.each([
  [
    '444444562333365666122136737777755',
    /^Zugzwang: B has no safe.*R wins in column 5, row 4\..*built on move 11\. Move 24: column 6 loses in 5 moves\. Column 7 would have held out longest, for 7 moves\.$/,
  ],
  ['4444445623333216215355556676767', /^R has two winning cells in column 7, one above/],
  ['4455667', /^R threatens four in columns 3 and 7 .*move 5\. Move 4: .*3 or 6 kept the win\.$/],
  ['4354617', /^R threatens four in column 7, and B does not block it/],
  ['233447255', /^B plays right under R's winning cell in column 5, row 2/],
  [PERFECT, /^Zugzwang.*built on move 25\. No other move would have held out longer\.$/],
  // The move that shortened it most was given, so it is nobody's.
  ['444444562333365666122136-737777755', /built on move 11\. (?!Move 24)/],
  ['4444b', /^Best play would have ended.*Zugzwang: B.*row \d\.$/],
  ['4444r', /^The game was not lost on the board.*column 4\..*R wins/],
  ['3b', /^The game was not lost on the board\. The best next move was column 4\.$/],
])('the story of %s', (notation, words) => {
  const { lost, story } = review(notation);
  const told = lost && story && storyInWords(lost.moves, story, { red: 'R', black: 'B' });
  expect(told?.map(translatorFor().say).join(' ')).toMatch(words);
});

test('every story of seeded games is true, whether they were played out or given up', () => {
  const player = beginner(seeded(3));
  const types = new Set<string | undefined>();
  for (let game = 0; game < 12; game++) {
    const moves = playOut(player, player);
    // With all but the last moves given, the game is often lost from its start.
    const late = `${moves.slice(0, -6)}-${moves.slice(-6)}`;
    const resigned = `${moves.slice(0, -1)}${moves.length % 2 === 1 ? 'b' : 'r'}`;
    for (const notation of [moves, late, resigned]) {
      const { lesson, lost, story } = review(notation);
      if (!lost || !story || story.goesOn) continue;
      types.add(story.decider?.type);
      expect([lesson !== undefined, isTrueStory(solver, lost, story)], notation).toEqual([
        true,
        true,
      ]);
    }
  }
  expect(types.size).toBeGreaterThanOrEqual(3);
});
