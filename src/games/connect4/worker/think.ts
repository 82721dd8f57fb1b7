import { isUser } from '../../../ui/person.ts';
import type { TwoPlayerAction } from '../../two-player/index.ts';
import { playerToMove } from '../../two-player/state.ts';
import type { Match } from '../state.ts';
import type { Action } from '../step.ts';
import type { EngineClient } from './client.ts';

/** The computer's move, or on the person's turn their hint. */
export async function think(engine: EngineClient, match: Match): Promise<TwoPlayerAction<Action>> {
  const { moves, turn, level = 'medium' } = match;
  if (isUser(playerToMove(match))) {
    return { own: { type: 'hint-found', turn, hint: await engine.hint(moves) } };
  }
  return { own: { type: 'drop', turn, column: await engine.chooseMove(moves, level) } };
}
