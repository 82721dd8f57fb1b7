import { type Entrant, mayPlace, type Tournament } from '../state.ts';
import type { Standing } from './format.ts';

/** Points by forfeit alone never lift someone above a player who came and played. */
function compare(a: Entrant, b: Entrant): number {
  const presence = ({ hasPlayed, hasMoved }: Entrant): number => (hasPlayed ? 2 : hasMoved ? 1 : 0);
  return presence(b) - presence(a) || b.points - a.points;
}

function ranked(tournament: Tournament, counts: (entrant: Entrant) => boolean): Standing[] {
  const sorted = tournament.entrants
    .map((entrant, seed) => ({ ...entrant, seed }))
    .filter(counts)
    .sort(compare);
  let place = 1;
  return sorted.map((entrant, at) => {
    if (compare(sorted[at - 1] ?? entrant, entrant) !== 0) place = at + 1;
    return { ...entrant, place };
  });
}

/** Standings and places for any format in which the most points win. */
export const byPoints = {
  standings: (tournament: Tournament): Standing[] => ranked(tournament, ({ left }) => !left),
  places(tournament: Tournament): Map<number, number> {
    const placed = ranked(tournament, mayPlace);
    // Nobody is champion on no points.
    return new Map(placed[0]?.points ? placed.map(({ seed, place }) => [seed, place]) : []);
  },
};
