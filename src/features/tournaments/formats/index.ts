import type { Tournament } from '../state.ts';
import { arena } from './arena.ts';
import type { Format } from './format.ts';
import { knockout } from './knockout.ts';
import { league } from './league.ts';

const MOST_PLAYERS = 128;

/** The first is the default. */
export const formats: readonly Format[] = [knockout, arena, league];

export function formatOf({ format }: Pick<Tournament, 'format'>): Format {
  const found = formats.find(({ name }) => name === format);
  if (!found) throw new Error(`There is no format ${format}`);
  return found;
}

export function mostPlayersIn(tournament: Pick<Tournament, 'format'>): number {
  return formatOf(tournament).mostPlayers ?? MOST_PLAYERS;
}

/** The seeds in first, second and third place. A place may be shared or empty. */
export function podiumOf(tournament: Tournament): number[][] {
  const places = [...formatOf(tournament).places(tournament)];
  return [1, 2, 3].map((n) => places.filter(([, place]) => place === n).map(([seed]) => seed));
}
