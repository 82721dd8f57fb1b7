import fc from 'fast-check';
import { expect, test } from 'vitest';
import { connect4 } from '../../src/games/connect4/index.ts';
import { connect4BoardGame as game } from '../../src/games/connect4/state.ts';
import { computerTally } from '../../src/games/connect4/tally.ts';
import {
  type Invitation,
  rollOpenings,
  seat,
  seatComputer,
  startChallenge,
} from '../../src/games/two-player/challenge.ts';
import { resign, runOutOfTime } from '../../src/games/two-player/match.ts';
import { levelBeaten, nextLevelAfter, withNextGame } from '../../src/games/two-player/next-game.ts';
import { pair } from '../../src/games/two-player/open-challenge.ts';
import { standingOf } from '../../src/games/two-player/standing.ts';
import { type Match, resultOf } from '../../src/games/two-player/state.ts';
import type { Change } from '../../src/play/game.ts';
import { translatorFor } from '../../src/ui/translator.ts';
import { seededDice } from '../support/dice.ts';

const [ada, ben] = [
  { id: '1', name: 'Ada' },
  { id: '2', name: 'Ben' },
];
const ENDINGS = {
  red: '1212121',
  black: '12121232',
  tie: '441762455537467554571241637733332612611622',
};

const challenge = (wish: Partial<Invitation>, by = ada) =>
  startChallenge({ turnSeconds: 300, idleSeconds: 600, ...wish }, { by, now: 0, roll: () => 1 });

function gameAfter(state: Match) {
  const [effect] = withNextGame<Change<Match>>(game, { state }, 0).effects ?? [];
  return effect?.type === 'follow' ? (effect.state as Match) : undefined;
}

test('a match shares each opening and colour out evenly, and ends as soon as it is decided', () => {
  const results = fc.array(fc.constantFrom('red', 'black', 'tie'), { minLength: 6, maxLength: 6 });
  const property = fc.property(
    fc.constantFrom(2, 4, 6),
    results,
    fc.nat(),
    (games, winners, seed) => {
      const openings = rollOpenings(game, games, seededDice(seed));
      expect(new Set(openings).size).toBe(games / 2);
      let match: Match | undefined = seat(challenge({ games, openings }), ben, 0);
      let lead = 0;
      for (let at = 0; match; at++) {
        const winner = winners[at] ?? 'tie';
        expect([match.red, match.moves]).toEqual([
          at % 2 ? ben : ada,
          openings[Math.floor(at / 2)],
        ]);
        const ended: Match = { ...match, moves: ENDINGS[winner] };
        if (winner !== 'tie') lead += match[winner] === ada ? 1 : -1;
        match = gameAfter(ended);
        const left = games - at - 1;
        expect(match === undefined).toBe(left === 0 || Math.abs(lead) > left);
        if (match) continue;
        const standing = standingOf(game, ended);
        const champion = standing?.type === 'won' ? ended[standing.winner] : standing?.type;
        expect(champion).toBe(lead === 0 ? 'level' : lead > 0 ? ada : ben);
      }
    },
  );
  fc.assert(property, { seed: 1 });
});

test("an opening's moves are nobody's", () => {
  const start = seat(challenge({ openings: ['344'] }), ben, 0);
  const after = (moves: string) => ({ ...start, moves: `344${moves}` });
  expect(resultOf(game, runOutOfTime(after('1'), 0))).toMatchObject({ type: 'aborted', by: 'red' });
  expect(resultOf(game, resign(after('1'), 'red'))?.type).toBe('aborted');
  expect(resultOf(game, resign(after('11'), 'red'))?.type).toBe('win');
  const isShort = (moves: string) => connect4.results.duel?.(resign(after(moves), 'red'))?.isShort;
  expect([isShort('111177772'), isShort('1111777722')]).toEqual([true, false]);
  const undo = { own: { type: 'undo', turn: 3 } } as const;
  const alone = { ...after('1'), level: 'easy', black: { id: 'computer', name: '' } };
  expect(connect4.step(alone, undo, { by: ada, now: 0, roll: () => 1 }).type).toBe('refused');
});

test('whoever leads a match cannot leave it for free, and whoever trails can', () => {
  const first = seat(challenge({ games: 2 }), ben, 0);
  const second = gameAfter({ ...first, moves: ENDINGS.red }) as Match;
  expect(second.black).toEqual(ada);
  expect(resultOf(game, resign(second, 'black'))).toMatchObject({ type: 'win', winner: 'red' });
  expect(resultOf(game, runOutOfTime({ ...second, moves: '4' }, 0))).toMatchObject({
    winner: 'red',
  });
  expect(resultOf(game, resign(second, 'red'))?.type).toBe('aborted');
  expect(resultOf(game, runOutOfTime(second, 0))?.type).toBe('aborted');
  const afterWalkAway = gameAfter(runOutOfTime({ ...first, moves: '444' }, 0)) as Match;
  expect(resultOf(game, resign(afterWalkAway, 'black'))?.type).toBe('aborted');
});

const BLITZ = { turnSeconds: 180, isBlitz: true };

test.for<[Partial<Invitation>, Partial<Invitation>, string | undefined]>([
  [{}, {}, 'Ada'],
  [{}, { first: 'me' }, 'Ben'],
  [{ first: 'them' }, {}, 'Ben'],
  [{ first: 'me' }, { first: 'them' }, 'Ada'],
  [{ first: 'random' }, { first: 'random' }, 'Ada'],
  [{ first: 'random' }, { first: 'me' }, 'Ben'],
  [BLITZ, { ...BLITZ, incrementSeconds: 2 }, 'Ada'],
  [{ openings: ['344'] }, { openings: ['112'] }, 'Ada'],
  [{ first: 'me' }, { first: 'me' }, undefined],
  [BLITZ, { ...BLITZ, incrementSeconds: 0 }, undefined],
  [BLITZ, { turnSeconds: 180 }, undefined],
  [{}, { isFriendly: true }, undefined],
  [{}, { openings: ['344'] }, undefined],
  [{ games: 2 }, { games: 4 }, undefined],
  [{}, { guest: ada }, undefined],
])("Ada's %j and Ben's %j give red to %s", ([hers, his, red]) => {
  expect(pair(challenge(hers), challenge(his, ben), 0)?.wanted.red.name).toBe(red);
});

test('nobody is paired with themselves, or with a challenge that has run out', () => {
  expect(pair(challenge({}), challenge({}), 0)).toBeUndefined();
  expect(pair(challenge({}), challenge({}, ben), 600_000)).toBeUndefined();
});

test('only an unassisted win beats a level, and none comes after perfect', () => {
  const ended = (level: string, more: Partial<Match> = {}) => {
    const match = { ...seatComputer(challenge({}), level, 0), moves: ENDINGS.red, ...more };
    return [levelBeaten(game, match), nextLevelAfter(game, match)];
  };
  expect(ended('tricky')).toEqual(['tricky', 'hard']);
  expect(ended('perfect')).toEqual(['perfect', undefined]);
  for (const more of [{ isAssisted: true }, { moves: ENDINGS.black }, { moves: ENDINGS.tie }])
    expect(ended('easy', more)).toEqual([undefined, undefined]);
  const ladder = (counts: Record<string, number>) =>
    computerTally
      .details?.(counts, { ...translatorFor(), draw: () => '' })
      .filter((line) => /Highest|As /.test(line));
  const wins = { 'hard wins': 1, 'medium wins': 1 };
  expect(ladder({ ...wins, 'hard wins as red': 1, 'medium wins as black': 1 })).toEqual([
    'Highest level beaten unassisted: hard',
    '- As red: hard',
    '- As black: medium',
  ]);
  // An older release counted no colours.
  expect(ladder(wins)).toEqual(['Highest level beaten unassisted: hard']);
});
