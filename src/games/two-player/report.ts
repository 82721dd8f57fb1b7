import { z } from 'zod';
import { opposite } from './colour.ts';
import { type BoardGame, type Match, resultOf } from './state.ts';

export const reportSchema = z.object({
  /** `unshown`: no board could be shown. `void`: it was called off. */
  winner: z.enum(['red', 'black', 'tie', 'unshown', 'void']),
  /** The loser never made a move. */
  isNoShow: z.boolean().optional(),
  /** How many were made. Red made the first. */
  moves: z.int().optional(),
  /** All the moves on the board. */
  line: z.string().optional(),
});

/** What a finished match tells its tournament. */
export type Report = z.infer<typeof reportSchema>;

export function reportOf(game: BoardGame, match: Match): Report {
  return { ...verdictOf(game, match), line: match.moves };
}

function verdictOf(game: BoardGame, match: Match): Report {
  const [result, moves] = [resultOf(game, match), match.moves.length];
  if (result?.type === 'win') return { winner: result.winner, moves };
  if (result?.type !== 'aborted') return { winner: 'tie', moves };
  if (result.why === 'noMove' || result.why === 'resigned')
    return { winner: opposite(result.by), isNoShow: result.why === 'noMove', moves };
  return { winner: result.why === 'noBoard' ? 'unshown' : 'void', moves };
}
