import { z } from 'zod';

/** A player's standing wish to be told before their streak ends. */
export const reminderSchema = z.object({
  /** Their direct messages with the bot. */
  dmId: z.string(),
  /** Where they asked, which is where the reminder leads back to. */
  place: z.object({ guildId: z.string().optional(), channelId: z.string() }),
  language: z.string(),
  /** Absent while there is no streak to keep. */
  wakeAt: z.number().optional(),
  /** The day of the latest reminder. */
  sentOn: z.int().optional(),
  /** When it was first tried, until Discord has answered. */
  sendingSince: z.number().optional(),
});

/** A reminder that did not get through. A refusal also turns reminders off. */
export const lostReminderSchema = z.object({ day: z.int(), why: z.enum(['refused', 'failed']) });

export type Reminder = z.infer<typeof reminderSchema>;

export const HOURS_OF_NOTICE = 3;
