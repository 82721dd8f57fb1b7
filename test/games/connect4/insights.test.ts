import { expect, test } from 'vitest';
import type { PastGame } from '../../../src/games/connect4/history/past-game.ts';
import {
  accuracyAs,
  commonestKinds,
  resultsAfter,
} from '../../../src/games/connect4/insights/figures.ts';
import {
  afterGuess,
  afterShowing,
  type Exercise,
  exercisesLeft,
  NO_PRACTICE,
  OTHERS_BETWEEN,
  serve,
} from '../../../src/games/connect4/insights/practice/state.ts';
import {
  type JudgedGame,
  judgedGames,
  type MistakesByGame,
  playedGames,
  withFound,
} from '../../../src/games/connect4/insights/state.ts';
import { insightsView } from '../../../src/games/connect4/insights/view.ts';
import { translatorFor } from '../../../src/ui/translator.ts';
import { seeded } from '../../support/seeded.ts';

type Played = Partial<PastGame> & { readonly mistakes?: MistakesByGame[string] };

const [RIGHT, WRONG] = [4, 7];

/** Newest first. Red has won each in four moves, unless it says otherwise. */
function stored(...played: Played[]) {
  const usual = { opponent: { id: '2', name: 'Ben' }, notation: '1212121' };
  const games = playedGames(
    played.map((game, at) => ({
      id: `${at}`,
      at: 100 - at,
      colour: 'red',
      result: 'won',
      ...usual,
      ...game,
    })),
  );
  const mistakes = Object.fromEntries(played.map((game, at) => [at, game.mistakes ?? []]));
  return { games, insights: { mistakes } };
}

function judged(...played: Played[]) {
  const { games, insights } = stored(...played);
  return judgedGames(games, insights);
}

const slip = (move: number, kind: MistakesByGame[string][number][1] = 'missedBlock') =>
  [move, kind, [RIGHT]] satisfies MistakesByGame[string][number];

test("accuracy counts only a player's own moves, and no given one", () => {
  const games = judged(
    { mistakes: [slip(1), slip(2), slip(4)] },
    { colour: 'black', notation: '121-2121', mistakes: [slip(5), slip(6)] },
    { colour: 'red', notation: '443-5r' },
  );
  expect(accuracyAs('red', games)).toEqual({ percent: 75, games: 1 });
  expect(accuracyAs('black', games)).toEqual({ percent: 50, games: 1 });
  expect(accuracyAs('black', judged({}))).toBeUndefined();
});

test('a change sets the newer half against the rest, from six games on and for 20 at most', () => {
  const run = (n: number, ...mistakes: MistakesByGame[string]): Played[] =>
    Array.from({ length: n }, () => ({ mistakes }));
  const changeIn = (...played: Played[]) => accuracyAs('red', judged(...played))?.change;
  expect(changeIn(...run(5))).toBeUndefined();
  expect(changeIn(...run(3), ...run(4, slip(1)))).toEqual({ before: 75, now: 100, games: 3 });
  expect(changeIn(...run(20, slip(1)), ...run(80))).toEqual({ before: 100, now: 75, games: 20 });
});

test("results go by red's first move, and a given opening is no column of anybody's", () => {
  const games = judged(
    {},
    { result: 'tied' },
    { notation: '4444r', result: 'lost' },
    { notation: '443-5b' },
    { colour: 'black', result: 'lost' },
  );
  expect([1, 2, 4, undefined].map((column) => resultsAfter(column, 'red', games))).toEqual([
    { wins: 1, losses: 0, ties: 1 },
    undefined,
    { wins: 0, losses: 1, ties: 0 },
    { wins: 1, losses: 0, ties: 0 },
  ]);
  expect(resultsAfter(1, 'black', games)).toEqual({ wins: 0, losses: 1, ties: 0 });
});

test('an assisted game counts only for its mistakes, of which the three commonest kinds show', () => {
  const games = judged(
    { result: 'assisted', mistakes: [slip(1, 'opening'), slip(3, 'opening'), slip(5)] },
    { result: 'assisted', mistakes: [slip(1, 'opening'), slip(3), slip(5, 'planning')] },
    { result: 'assisted', mistakes: [slip(2, 'planning'), slip(3, 'missedWin')] },
  );
  expect([accuracyAs('red', games), resultsAfter(1, 'red', games)]).toEqual([undefined, undefined]);
  expect(commonestKinds(games)).toEqual([
    { kind: 'opening', n: 3 },
    { kind: 'missedBlock', n: 2 },
    { kind: 'missedWin', n: 1 },
  ]);
});

test('a player with no mistakes is told so, and offered no practice', () => {
  const ui = { ...translatorFor(), draw: () => '' };
  const player = { id: '1', name: 'Ada', ...stored({ mistakes: [slip(6)] }) };
  const shown = JSON.stringify(insightsView(player, true, ui));
  expect(shown).toMatch(/\*\*100%\*\* in 1 game.*None in these games/);
  expect(shown).not.toContain('Practise');
});

test('what is known of a game goes when it leaves the history', () => {
  const { games, insights } = stored({}, {}, {});
  const kept = withFound(insights, { 0: [slip(1)], 9: [] }, games.slice(0, 2));
  expect(kept).toEqual({ mistakes: { 0: [slip(1)], 1: [] } });
});

/** Six positions, each after a different first move. */
const SIX = judged(
  ...[1, 2, 3, 4, 5, 6].map(
    (first): Played => ({ colour: 'black', notation: `${first}7b`, mistakes: [slip(2)] }),
  ),
);

/** Practises until nothing is left, and returns each position served with whether it was missed. */
function practise(games: JudgedGame[], isMissed: (turn: number) => boolean) {
  const served: [position: string, isMissed: boolean][] = [];
  let practice = NO_PRACTICE;
  for (let [next] = exercisesLeft(games); next; [next] = exercisesLeft(games, practice)) {
    const misses = isMissed(served.length);
    practice = serve(practice, next, games);
    if (misses && served.length % 2 === 0) practice = afterGuess(practice, next, WRONG, 500);
    else if (misses) practice = afterShowing(practice, next);
    practice = afterGuess(practice, next, RIGHT, 500);
    served.push([next.position, misses]);
  }
  return { served, practice };
}

test('a missed position comes back after a few others', () => {
  const { served } = practise(SIX, (turn) => turn === 0);
  expect(served.map(([position]) => position).join('')).toBe('1234156');
  expect(served.findLastIndex(([position]) => position === '1')).toBe(OTHERS_BETWEEN + 1);
});

test('every position is served until it is right at the first try, and never after', () => {
  for (let seed = 1; seed <= 50; seed++) {
    const random = seeded(seed);
    const { served, practice } = practise(SIX, () => random() < 0.6);
    for (const position of '123456') {
      const misses = served.filter(([one]) => one === position).map(([, isMissed]) => isMissed);
      expect(misses).toEqual([...misses.slice(1).map(() => true), false]);
    }
    expect(practice.missed).toEqual({});
  }
});

test('a position is served once, plain ones first, and again if a later game goes wrong there', () => {
  const both = { mistakes: [slip(1, 'opening'), slip(3)] };
  const games = judged(both, both);
  const { served, practice } = practise(games, () => false);
  expect(served.map(([position]) => position)).toEqual(['12', '']);
  const later = judged({ at: 501, mistakes: [slip(3)] }, both);
  expect(exercisesLeft(later, practice).map(({ position }) => position)).toEqual(['12']);
  // Positions whose games are gone are not kept for ever.
  expect(serve(practice, exercisesLeft(SIX)[0] as Exercise, SIX).learnt).toEqual({});
});
