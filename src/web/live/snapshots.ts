import { crosstableOf } from '../../features/tournaments/crosstable.ts';
import { formatOf } from '../../features/tournaments/formats/index.ts';
import { closingTime } from '../../features/tournaments/lifecycle.ts';
import { legsOf, pointsOver } from '../../features/tournaments/meetings.ts';
import { hasBegun, type Tournament } from '../../features/tournaments/state.ts';
import { connect4BoardGame, type Match } from '../../games/connect4/state.ts';
import { movesAfterUndo } from '../../games/connect4/step.ts';
import { opposite } from '../../games/two-player/colour.ts';
import { levelBeaten, nextLevelAfter } from '../../games/two-player/next-game.ts';
import { standingOf } from '../../games/two-player/standing.ts';
import {
  colourOf,
  dueAt,
  isUntimed,
  pointsOf,
  resultOf,
  seriesAfter,
  timeFor,
} from '../../games/two-player/state.ts';
import type { RatingChanges } from '../../records/rating.ts';
import { FORGOTTEN, isUser, type Person } from '../../ui/person.ts';
import type { GameSnapshot, PlayerSnapshot, TournamentSnapshot } from './protocol.ts';

/** Each field is named here, so that nothing else of a stored game can reach a page. */
export function gameSnapshot(
  match: Match,
  ratings: RatingChanges | undefined,
  viewerId?: string,
): GameSnapshot {
  const { moves, given, turn, level, hint, isAssisted, leg } = match;
  const result = resultSnapshot(match);
  const ms = { red: timeFor(match, 'red'), black: timeFor(match, 'black') };
  return {
    red: playerSnapshot(match.red, level),
    black: playerSnapshot(match.black, level),
    moves,
    given,
    turn,
    you: viewerId === undefined ? undefined : colourOf(match, { id: viewerId, name: '' }),
    clock: result || isUntimed(match) ? undefined : { dueAt: dueAt(match), ms },
    result,
    ratings: Array.isArray(ratings)
      ? ratings.map(({ rating, change, isProvisional }) => ({ rating, change, isProvisional }))
      : undefined,
    // A hint is an evaluation, which no watcher gets while the game goes on.
    help: level && viewerId ? { hint, mayUndo: movesAfterUndo(match) !== undefined } : undefined,
    isAssisted,
    leg: leg && {
      number: leg.number,
      of: leg.of,
      points: pointsOf(seriesAfter(connect4BoardGame, match)),
    },
    standing: standingOf(connect4BoardGame, match),
    levelBeaten: levelBeaten(connect4BoardGame, match),
    hasNextLevel: nextLevelAfter(connect4BoardGame, match) !== undefined || undefined,
    isInTournament: match.tournament !== undefined,
    isFinal: match.tournament?.isFinal,
  };
}

function playerSnapshot(person: Person, level?: string): PlayerSnapshot {
  if (person.id === FORGOTTEN.id) return {};
  return isUser(person) ? { name: person.name } : { level };
}

function resultSnapshot(match: Match): GameSnapshot['result'] {
  const result = resultOf(connect4BoardGame, match);
  if (!result) return undefined;
  if (result.type === 'tie') return { how: 'tie' };
  if (result.type === 'win') return { winner: result.winner, how: result.how };
  const { by, why } = result;
  const isForfeit = match.tournament && (why === 'noMove' || why === 'resigned');
  return isForfeit ? { winner: opposite(by), how: 'forfeit' } : { how: why, by };
}

export function tournamentSnapshot(tournament: Tournament): TournamentSnapshot {
  const { phase, entrants, name, pairings, podium, isScheduled } = tournament;
  const format = formatOf(tournament);
  const standings = hasBegun(tournament)
    ? format.standings(tournament)
    : entrants.map((entrant, seed) => ({ ...entrant, seed, place: 0, isBeaten: false }));
  const startsAt = phase === 'lobby' && isScheduled ? tournament.dueAt : undefined;
  const bracket = hasBegun(tournament) ? format.bracket?.(tournament) : undefined;
  return {
    format: format.name,
    phase,
    name,
    dueAt: phase === 'playing' ? closingTime(tournament) : startsAt,
    standings: standings.map(({ person, seed, place, points, games, left, isBeaten }) => ({
      ...playerSnapshot(person),
      seed,
      place,
      points,
      games,
      isOut: left !== undefined || isBeaten === true,
    })),
    bracket: bracket?.map((seed) => seed ?? null),
    scores: bracket && scoresIn(tournament, bracket),
    crosstable: format.isSelfPaced && hasBegun(tournament) ? crosstableOf(tournament) : undefined,
    podium,
    live: phase === 'cancelled' ? [] : pairings.map(({ number }) => number),
  };
}

function scoresIn(
  tournament: Tournament,
  bracket: readonly (number | undefined)[],
): TournamentSnapshot['scores'] {
  const played = new Set(tournament.results.map(({ slot = 0 }) => slot));
  return Object.fromEntries(
    [...played].map((slot) => {
      const [one = -1, other = -1] = [bracket[2 * slot], bracket[2 * slot + 1]];
      const legs = legsOf(tournament, one, other);
      const points = legs.length > 0 ? [pointsOver(legs, one), pointsOver(legs, other)] : [];
      return [slot, { points, how: tournament.slots[slot]?.how }];
    }),
  );
}
