// What a finished tournament tells whatever keeps it for longer.

import type { Colour } from '../../games/two-player/colour.ts';
import type { Person } from '../../ui/person.ts';
import { formatOf } from './formats/index.ts';
import { isForfeit, outcomeOf } from './results.ts';
import { type Entrant, personAt, type Ruling, type Tournament } from './state.ts';

export interface Placing extends Pick<Entrant, 'person' | 'points' | 'games' | 'left'> {
  /** From 1. */
  readonly seed: number;
  /** Equals share one. Someone who left, never played or gave theirs up has none. */
  readonly place?: number;
}

export interface GameRecord {
  readonly number: number;
  /** A knockout's round, from 1. */
  readonly round?: number;
  readonly red: Person;
  readonly black: Person;
  /** As it counts, after any ruling. */
  readonly result: Colour | 'tie' | 'void';
  /** It was won before both players had moved. */
  readonly isForfeit: boolean;
  /** The opening's moves come first. */
  readonly moves: string;
  readonly opening: string;
  readonly ruling?: Pick<Ruling, 'decision' | 'reason' | 'by'>;
}

/** Everyone, best first. */
export function placingsOf(tournament: Tournament): Placing[] {
  const places = formatOf(tournament).places(tournament);
  const rank = ({ place }: Placing): number => place ?? Number.MAX_SAFE_INTEGER;
  return tournament.entrants
    .map(({ person, points, games, left }, seed) => ({
      person,
      seed: seed + 1,
      place: places.get(seed),
      points,
      games,
      left,
    }))
    .sort((a, b) => rank(a) - rank(b) || b.points - a.points);
}

export function gamesOf(tournament: Tournament): GameRecord[] {
  const format = formatOf(tournament);
  return tournament.results
    .toSorted((a, b) => a.number - b.number)
    .map((result) => {
      const { number, moves, opening = '', ruling } = result;
      return {
        number,
        round: format.roundOf?.(tournament, result),
        red: personAt(tournament, result.red),
        black: personAt(tournament, result.black),
        result: outcomeOf(result),
        isForfeit: isForfeit(result),
        moves,
        opening,
        ruling,
      };
    });
}
