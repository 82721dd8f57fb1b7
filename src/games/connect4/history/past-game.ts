import { z } from 'zod';
import { personSchema } from '../../../ui/person.ts';

/** It names no channel, so that a list can give none away. */
export const pastGameSchema = z.object({
  id: z.string(),
  at: z.number(),
  colour: z.enum(['red', 'black']).optional(),
  opponent: personSchema,
  /** The computer's, if it was the opponent. */
  level: z.string().optional(),
  result: z.enum(['won', 'lost', 'tied', 'assisted']),
  notation: z.string(),
  /** After the game, if it was rated. */
  rating: z.int().optional(),
  change: z.int().optional(),
});

export type PastGame = z.infer<typeof pastGameSchema>;
