// How a tournament's finished games count.

import { type Colour, opposite } from '../../games/two-player/colour.ts';
import { type Entrant, type Pair, type Result, type Tournament, withEntrant } from './state.ts';

const POINTS = { win: 2, tie: 1 } as const;

/** How a game counts, after any ruling. */
export function outcomeOf({ winner, ruling }: Result): Colour | 'tie' | 'void' {
  if (ruling) return ruling.to ?? 'void';
  return winner === 'unshown' ? 'void' : winner;
}

export function seats({ red, black }: Pair, seed: number): boolean {
  return red === seed || black === seed;
}

export function pointsIn(result: Result, seed: number): number {
  const outcome = outcomeOf(result);
  if (outcome === 'void') return 0;
  if (outcome === 'tie') return POINTS.tie;
  return result[outcome] === seed ? POINTS.win : 0;
}

/** It counts, and both players moved in it. */
function isPlayed(result: Result): boolean {
  const { moves, opening = '' } = result;
  return outcomeOf(result) !== 'void' && moves.length - opening.length >= 2;
}

/** It was won before both players had moved. */
export function isForfeit(result: Result): boolean {
  const { winner, ruling } = result;
  return !ruling && (winner === 'red' || winner === 'black') && !isPlayed(result);
}

/** Puts a result in the place of an earlier one of the same game, and counts its players again. */
export function withResultChanged(before: Tournament, was: Result, is: Result): Tournament {
  const results = before.results.map((result) => (result === was ? is : result));
  const counts = (result: Result): number => Number(outcomeOf(result) !== 'void');
  const recount = (entrant: Entrant, seed: number): Partial<Entrant> => {
    const own = results.filter((result) => seats(result, seed));
    const games = entrant.games + counts(is) - counts(was);
    // The oldest games may no longer be listed.
    const hasUnlisted = games > own.filter(counts).length;
    return {
      games,
      points: entrant.points + pointsIn(is, seed) - pointsIn(was, seed),
      hasPlayed: own.some(isPlayed) || (hasUnlisted && entrant.hasPlayed),
    };
  };
  return [was.red, was.black].reduce(
    (tournament, seed) => withEntrant(tournament, seed, (entrant) => recount(entrant, seed)),
    { ...before, results },
  );
}

/** The other player of a game. */
export function opponentIn(pair: Pair, seed: number): number {
  return pair[opposite(pair.red === seed ? 'red' : 'black')];
}
