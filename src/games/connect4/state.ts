import { z } from 'zod';
import { type BoardGame, matchSchema } from '../two-player/state.ts';
import { LEVELS } from './levels.ts';
import { rollOpening } from './openings.ts';
import { positionAfter } from './rules.ts';
import { chipSprite } from './sprites.ts';

const schema = matchSchema.extend({
  level: z.enum(LEVELS).optional(),
  hint: z
    .union([
      z.literal('wanted'),
      z.object({ column: z.int(), value: z.literal([-1, 0, 1]), inMoves: z.int().optional() }),
    ])
    .optional(),
});

export type Match = z.infer<typeof schema>;

export const connect4BoardGame: BoardGame = {
  kind: 'connect4',
  words: { title: 'connect4.title', won: 'connect4.won', tied: 'connect4.tied' },
  defaultLevel: 'medium',
  levels: LEVELS,
  rollOpening,
  chip: chipSprite,
  outcome: (moves) => positionAfter(moves).outcome,
};

/** Also throws on moves that no game could have made. */
export function checkMatch(stored: unknown): void {
  positionAfter(schema.parse(stored).moves);
}
