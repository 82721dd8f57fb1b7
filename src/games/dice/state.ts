import { z } from 'zod';
import { personSchema } from '../../ui/person.ts';
import { DICE, HANDS, MAX_PICKS, SIDES, totalsOf } from './rules.ts';

export const diceSchema = z.array(z.int().min(1).max(SIDES)).length(DICE);
const picksSchema = z.array(z.int().min(1).max(DICE)).max(MAX_PICKS);

/** One player's dice and score, alone or at a table. */
export const seatSchema = z.object({
  player: personSchema,
  /** How often each hand has been scored. */
  hands: z.partialRecord(z.enum(HANDS), z.int().min(1)),
  lastHand: z.enum(HANDS).optional(),
  /** This round's first roll. */
  roll: diceSchema,
  /** The dice to re-roll, numbered from 1. */
  picks: picksSchema,
  /** The scored dice. Absent while the roll is open. */
  final: diceSchema.optional(),
  /** The expected net that choices have cost so far, in 36ths, and the one that cost most. */
  givenAway: z.int().optional(),
  costliest: z
    .object({ round: z.int(), roll: diceSchema, picks: picksSchema, cost: z.int() })
    .optional(),
});

export const diceStateSchema = seatSchema.extend({
  idleSeconds: z.number().positive(),
  actedAt: z.number(),
  ended: z.enum(['finished', 'idle', 'idle-mid-round']).optional(),
});

export type Seat = z.infer<typeof seatSchema>;
export type DiceState = z.infer<typeof diceStateSchema>;

export function roundOf(state: Seat): number {
  return totalsOf(state.hands).rounds + (state.final ? 0 : 1);
}

export function idleAt(state: DiceState): number {
  return state.actedAt + state.idleSeconds * 1000;
}
