// The ways in which one game leads to another: a match's next game, a rematch, and the next level.

import { type Change, type Context, next, refuse, type Step } from '../../play/game.ts';
import { FORGOTTEN, isUser } from '../../ui/person.ts';
import { agreedTerms, rollOpenings, seatComputer, startMatch } from './challenge.ts';
import { opposite } from './colour.ts';
import { standingOf } from './standing.ts';
import {
  type BoardGame,
  type Challenge,
  colourOf,
  isOver,
  type Match,
  resultOf,
  type Series,
  seriesAfter,
} from './state.ts';

/** Time to see how a game ended, before the next takes its place. */
export const NEXT_GAME_PAUSE_MS = 3000;

/** Adds the next game to a change that has ended one, unless that decided its match. */
export function withNextGame<Result extends Change<Match>>(
  game: BoardGame,
  change: Result,
  now: number,
): Result {
  const { state: last } = change;
  const standing = standingOf(game, last);
  if (standing?.type !== 'goesOn' || !last.games) return change;
  const showAt = now + NEXT_GAME_PAUSE_MS;
  const score = swapped(seriesAfter(game, last));
  // Nobody need stay for the computer, or for an opponent who has let their time run out.
  const isOwed = !last.level && last.forfeit?.how !== 'timeout' && score.red !== score.black;
  const leader = score.red > score.black ? 'red' : 'black';
  const state: Match = {
    ...startMatch(last.black, last.red, last, showAt, {
      opening: last.openings?.[Math.floor((standing.next - 1) / 2)],
      leg: { number: standing.next, of: last.games },
      score,
    }),
    ...agreedTerms(last),
    level: last.level,
    owedBy: isOwed ? leader : undefined,
  };
  return { ...change, effects: [{ type: 'follow', state, showAt }] };
}

/** The same two players with colours swapped, or with `isNextLevel` a harder computer. */
export function challengeAgain(
  game: BoardGame,
  match: Challenge | Match,
  isNextLevel: boolean,
  { by, now, roll }: Context,
): Step<Challenge | Match> {
  if (match.phase !== 'match') return refuse('match.unfinished');
  const colour = colourOf(match, by);
  if (!colour) return refuse('match.spectator', { command: game.kind });
  if (!isOver(game, match) || standingOf(game, match)?.type === 'goesOn')
    return refuse('match.unfinished');
  const guest = match[opposite(colour)];
  if (guest.id === FORGOTTEN.id) return refuse('match.opponentGone', { command: game.kind });
  const level = isNextLevel ? nextLevelAfter(game, match) : match.level;
  if (isNextLevel && !level) return refuse('trouble.unknownButton');
  const challenge: Challenge = {
    phase: 'challenge',
    host: by,
    hostColour: isNextLevel ? colour : opposite(colour),
    guest,
    ...agreedTerms(match),
    openings: match.openings && rollOpenings(game, match.games, roll, match.openings),
    series: isNextLevel || match.games ? undefined : swapped(seriesAfter(game, match)),
    since: now,
  };
  return next(level ? seatComputer(challenge, level, now) : challenge);
}

/** The computer's level, if a person has beaten it in this game with no help. */
export function levelBeaten(game: BoardGame, match: Match): string | undefined {
  const result = resultOf(game, match);
  const hasWon = result?.type === 'win' && isUser(match[result.winner]);
  return hasWon && !match.isAssisted ? match.level : undefined;
}

/** Offered for beating a level, and in a match for winning that too. */
export function nextLevelAfter(game: BoardGame, match: Match): string | undefined {
  const [level, standing] = [levelBeaten(game, match), standingOf(game, match)];
  const isEarned = !standing || (standing.type === 'won' && isUser(match[standing.winner]));
  return level && isEarned ? game.levels?.[game.levels.indexOf(level) + 1] : undefined;
}

function swapped({ red, black, tie }: Series): Series {
  return { red: black, black: red, tie };
}
