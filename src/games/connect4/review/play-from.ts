import type { Context } from '../../../play/game.ts';
import { seatComputer, startChallenge } from '../../two-player/challenge.ts';
import { colourToMove } from '../../two-player/colour.ts';
import type { Terms } from '../../two-player/state.ts';
import type { Match } from '../state.ts';

/** Strong enough to punish the same mistake again, and still human enough to beat. */
const LEVEL = 'hard';

/** An assisted game against the computer, in which the person has the next move. */
export function playFrom(
  moves: string,
  { turnSeconds, idleSeconds }: Terms,
): (context: Context) => Match {
  return (context) => {
    const first = colourToMove(moves) === 'red' ? 'me' : 'them';
    const match = seatComputer(
      startChallenge({ first, turnSeconds, idleSeconds }, context),
      LEVEL,
      context.now,
    );
    return {
      ...match,
      level: LEVEL,
      moves,
      given: moves.length,
      turn: moves.length,
      isAssisted: true,
    };
  };
}
