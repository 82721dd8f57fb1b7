import { formatOf } from './formats/index.ts';
import { type Cell, letterAt, MARKS } from './marks.ts';
import { legsOf, pointsOver } from './meetings.ts';
import { outcomeOf, seats } from './results.ts';
import type { Tournament } from './state.ts';

/** Rows and columns are both in the order of the standings. */
export function crosstableOf(tournament: Tournament): Cell[][] {
  const seeds = formatOf(tournament)
    .standings(tournament)
    .map(({ seed }) => seed);
  const cell = (own: number, other: number): Cell => {
    if (own === other) return 'self';
    if (tournament.pairings.some((pair) => seats(pair, own) && seats(pair, other))) return 'live';
    const legs = legsOf(tournament, own, other).filter(
      (result) => result.ruling || outcomeOf(result) !== 'void',
    );
    return legs.length > 0 ? pointsOver(legs, own) : 'none';
  };
  return seeds.map((own) => seeds.map((other) => cell(own, other)));
}

/** 25 characters wide at most, which a phone shows without wrapping. */
export function crosstableInText(tournament: Tournament): string {
  const rows = crosstableOf(tournament).map((cells, at) => [
    letterAt(at),
    ...cells.map((cell) => (typeof cell === 'number' ? cell : MARKS[cell])),
  ]);
  const head = ['#', ...rows.map((_, at) => letterAt(at))];
  return ['```', ...[head, ...rows].map((row) => row.join(' ')), '```'].join('\n');
}
