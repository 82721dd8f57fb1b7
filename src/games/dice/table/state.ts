import { z } from 'zod';
import { personSchema } from '../../../ui/person.ts';
import { diceSchema, seatSchema } from '../state.ts';

export const TABLE = 'dice-table';
export const ROUNDS = 5;
export const MAX_SEATS = 8;
const ROUND_SECONDS = 60;

const tableSeatSchema = seatSchema.extend({
  /** The first rolls of the rounds to come. They are rolled on joining, since `timeOut` cannot roll. */
  rollsAhead: z.array(diceSchema),
  lastDice: diceSchema.optional(),
  hasLeft: z.boolean().optional(),
  /** They let a whole round pass, so nobody waits for them until they press a button again. */
  isAway: z.boolean().optional(),
});

export const tableSchema = z.object({
  phase: z.enum(['lobby', 'playing', 'finished', 'closed']),
  host: personSchema,
  seats: z.array(tableSeatSchema),
  round: z.int(),
  /** When the lobby opened or the round began. */
  since: z.number(),
  /** The seat whose choice ended the last round. */
  lastToChoose: z.int().optional(),
  idleSeconds: z.number().positive(),
});

export type TableSeat = z.infer<typeof tableSeatSchema>;
export type Table = z.infer<typeof tableSchema>;

export function closesAt({ phase, since, idleSeconds }: Table): number | undefined {
  if (phase === 'lobby') return since + idleSeconds * 1000;
  return phase === 'playing' ? since + ROUND_SECONDS * 1000 : undefined;
}
