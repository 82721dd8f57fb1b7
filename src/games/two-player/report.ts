import { z } from 'zod';
import { opposite } from './colour.ts';
import { type BoardGame, type Match, movesMade, resultOf } from './state.ts';

export const reportSchema = z.object({
  /** `unshown`: no board could be shown. `void`: it was called off. */
  winner: z.enum(['red', 'black', 'tie', 'unshown', 'void']),
  /** The loser never made a move. */
  isNoShow: z.boolean().optional(),
  /** How many the players made. */
  moves: z.int().optional(),
  /** Set if the first of them was not red's, as after an opening. */
  opener: z.literal('black').optional(),
  /** All the moves on the board. */
  line: z.string().optional(),
});

/** What a finished match tells its tournament. */
export type Report = z.infer<typeof reportSchema>;

export function reportOf(game: BoardGame, match: Match): Report {
  const opener = (match.given ?? 0) % 2 === 1 ? 'black' : undefined;
  return { ...endingOf(game, match), moves: movesMade(match), opener, line: match.moves };
}

function endingOf(game: BoardGame, match: Match): Report {
  const result = resultOf(game, match);
  if (result?.type === 'win') return { winner: result.winner };
  if (result?.type !== 'aborted') return { winner: 'tie' };
  if (result.why === 'noMove' || result.why === 'resigned')
    return { winner: opposite(result.by), isNoShow: result.why === 'noMove' };
  return { winner: result.why === 'noBoard' ? 'unshown' : 'void' };
}
