import { z } from 'zod';
import { placeSchema } from '../../play/place.ts';
import { personSchema } from '../../ui/person.ts';
import { planSchema } from '../tournaments/state.ts';

export const REPEATS = ['weekly', 'daily'] as const;
export const MAX_SCHEDULES = 10;
/** After so many lobbies in a row that nobody joined, a schedule pauses itself. */
export const MAX_UNJOINED = 3;

/** A night is named by its date in the server's zone. So it happens once, whatever the clocks do. */
const nightSchema = z.object({ day: z.int(), at: z.number() });

const nextSchema = nightSchema.extend({ opensAt: z.number(), isSkipped: z.boolean().optional() });

const lobbySchema = nightSchema.extend({
  gameId: z.string(),
  /** The zone that its start was worked out in. */
  zone: z.string(),
  /** When to see whether it shows, or how it ended. */
  lookAt: z.number(),
  /** It has been painted again shortly before its start, which tells whether it is still there. */
  isChecked: z.boolean().optional(),
});

const scheduleSchema = z.object({
  /** The id of the command that made it. */
  id: z.string(),
  plan: planSchema,
  organiser: personSchema,
  place: placeSchema,
  /** Discord's locale for the server. A language in its settings wins over it. */
  locale: z.string(),
  repeat: z.enum(REPEATS).optional(),
  hour: z.int().min(0).max(23),
  minute: z.int().min(0).max(59),
  /** The first night that has had no lobby. */
  next: nextSchema.optional(),
  /** The night that people can join now. */
  lobby: lobbySchema.optional(),
  stopped: z.enum(['byHand', 'unjoined']).optional(),
  unjoined: z.int(),
  /** Its channel refused the last lobby. */
  isShutOut: z.boolean().optional(),
});

/** A post that is owed. It may outlive its schedule, so it has what it needs of that. */
const bulletinSchema = scheduleSchema.pick({ id: true, place: true, locale: true }).extend({
  type: z.enum(['missed', 'skipped', 'paused']),
  plan: planSchema.pick({ name: true, format: true }),
  /** The start of each night that it is about. */
  nights: z.array(z.number()),
  nextAt: z.number().optional(),
  nonce: z.string(),
  sendAt: z.number(),
  tries: z.int(),
  /** When it was first tried. */
  triedAt: z.number().optional(),
});

/** All of a server's schedules, so that one commit can count them or move them to another zone. */
export const timetableSchema = z.object({
  zone: z.string(),
  schedules: z.array(scheduleSchema),
  bulletins: z.array(bulletinSchema),
});

export type Night = z.infer<typeof nightSchema>;
export type NextNight = z.infer<typeof nextSchema>;
export type Lobby = z.infer<typeof lobbySchema>;
export type Schedule = z.infer<typeof scheduleSchema>;
export type Bulletin = z.infer<typeof bulletinSchema>;
export type Timetable = z.infer<typeof timetableSchema>;
