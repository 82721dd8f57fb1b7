// What a tournament asks of the games that are played in it.

import { startMatch } from '../../games/two-player/challenge.ts';
import { callOff, resign } from '../../games/two-player/match.ts';
import type { Colour, Match } from '../../games/two-player/state.ts';
import type { Effect } from '../../play/game.ts';
import { formatButtonId, REMOTE } from '../../ui/button-id.ts';
import { FORGOTTEN, type Person } from '../../ui/person.ts';
import { formatOf } from './formats/index.ts';
import type { Entrant, Pairing, Tournament } from './state.ts';

export const TOURNAMENT = 'tournament';
/** The kind of game that is played in a tournament. */
export const PLAYED = 'connect4';

export function startGame(tournament: Tournament, pairing: Pairing): Effect {
  const { entrants, terms, threadId } = tournament;
  const { number, red, black, showAt, slot } = pairing;
  const personAt = (seed: number): Person => entrants[seed]?.person ?? FORGOTTEN;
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
      // Nothing comes after a final.
      const exit = slot === 1 ? undefined : { type, buttonId };
      return {
        ...startMatch(personAt(red), personAt(black), terms, showAt),
        tournament: { url, exit },
      };
    },
  };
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
