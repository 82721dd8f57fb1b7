import { z } from 'zod';
import { diceSchema, diceStateSchema } from '../state.ts';

export const DAILY_DICE = 'dice-daily';
export const DAILY_ROUNDS = 5;

export const dailyDiceSchema = diceStateSchema.extend({
  /** The date that it counts for, in days since 1970, and when that was to end. */
  day: z.int(),
  dayEndsAt: z.number(),
  /** Where it is played. It cannot be brought to another channel. */
  channelId: z.string(),
  /** It was begun from a button, which hundreds may press under one post. */
  isPrivate: z.boolean().optional(),
  /** The rolls of any rounds that the player walks away from, since `timeOut` cannot roll. */
  spareRolls: z.array(diceSchema),
});

export type DailyDice = z.infer<typeof dailyDiceSchema>;
