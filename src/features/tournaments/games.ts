// What a tournament asks of the games that are played in it.

import { startMatch } from '../../games/two-player/challenge.ts';
import type { Colour } from '../../games/two-player/colour.ts';
import { callOff, resign } from '../../games/two-player/match.ts';
import type { Match } from '../../games/two-player/state.ts';
import type { Effect } from '../../play/game.ts';
import { formatButtonId, REMOTE } from '../../ui/button-id.ts';
import { formatOf } from './formats/index.ts';
import { legsOf } from './meetings.ts';
import { outcomeOf } from './results.ts';
import { type Entrant, type Pairing, personAt, type Tournament } from './state.ts';

export const TOURNAMENT = 'tournament';
/** The kind of game that is played in a tournament. */
export const PLAYED = 'connect4';

export function startGame(tournament: Tournament, pairing: Pairing): Effect {
  const { terms, threadId, name } = tournament;
  const { number, red, black, showAt, slot, opening } = pairing;
  const players = [personAt(tournament, red), personAt(tournament, black)] as const;
  const [type, verb] = formatOf(tournament).isTimed
    ? (['pause', 'pause'] as const)
    : (['withdraw', 'ask-withdraw'] as const);
  return {
    type: 'start',
    number,
    kind: PLAYED,
    showAt,
    threadId,
    state({ id, url }): Match {
      const buttonId = formatButtonId(TOURNAMENT, id, [REMOTE, verb]);
      const isFinal = slot === 1 || undefined;
      // Nothing comes after a final, and in a league nothing comes unasked.
      const exit = isFinal || formatOf(tournament).isSelfPaced ? undefined : { type, buttonId };
      return {
        ...startMatch(...players, terms, showAt, { opening, ...placeInPair(tournament, pairing) }),
        tournament: { url, exit, name, isFinal },
      };
    },
  };
}

/** Which game of a pair it is, and the score before it. */
function placeInPair(
  tournament: Tournament,
  { red, black, leg = 0 }: Pairing,
): Parameters<typeof startMatch>[4] {
  if (tournament.games !== 2) return {};
  const score = { red: 0, black: 0, tie: 0 };
  for (const result of legsOf(tournament, red, black)) {
    const outcome = outcomeOf(result);
    if (outcome === 'tie') score.tie++;
    else if (outcome !== 'void') score[result[outcome] === red ? 'red' : 'black']++;
  }
  return { leg: { number: leg + 1, of: 2 }, score };
}

export function annulGame({ number }: Pick<Pairing, 'number'>): Effect {
  return { type: 'annul', number, ending: (match: Match) => callOff(match, 'ruled') };
}

export function endGameOfLeaver(
  { number }: Pairing,
  colour: Colour,
  left: Entrant['left'],
): Effect {
  const ending = (match: Match): Match =>
    left === 'removed' ? callOff(match, 'removed', colour) : resign(match, colour);
  return { type: 'end', number, ending };
}

export function callOffGame({ number }: Pairing): Effect {
  return { type: 'end', number, ending: (match: Match) => callOff(match, 'cancelled') };
}
