import { z } from 'zod';
import { reportSchema } from '../../games/two-player/report.ts';
import { termsSchema } from '../../games/two-player/state.ts';
import { FORGOTTEN, type Person, personSchema } from '../../ui/person.ts';

/** What is played. A schedule keeps one, and opens each night's lobby from it. */
export const planSchema = z.object({
  format: z.string(),
  name: z.string().optional(),
  terms: termsSchema,
  /** The games of one pairing: a pair, or by default one. */
  games: z.literal([1, 2]).optional(),
  /** Each game starts from a balanced opening. */
  isBalanced: z.boolean().optional(),
  /** How long it lasts, if its format has a length. */
  minutes: z.int(),
  /** A league's closing date, where one was named. It holds whenever the league starts. */
  until: z.number().optional(),
  mayMakeThread: z.boolean(),
  /** A manager or a host opened it, so it may use the server's roles. */
  isOfficial: z.boolean().optional(),
  /** The server has a role for game nights, which its messages offer. */
  hasEventRole: z.boolean().optional(),
});

const entrantSchema = z.object({
  person: personSchema,
  /** They cannot come back. Someone who is forgotten has withdrawn. */
  left: z.enum(['removed', 'withdrew']).optional(),
  isCheckedIn: z.boolean().optional(),
  isPaused: z.boolean().optional(),
  hasMoved: z.boolean().optional(),
  /** They have finished a game in which both players moved. A place needs that. */
  hasPlayed: z.boolean().optional(),
  /** They removed a rival or made a ruling while they could still gain by it. */
  hasGivenUpPlace: z.boolean().optional(),
  points: z.int(),
  games: z.int(),
  /** Games as red, less games as black. */
  reds: z.int(),
  /** Their latest opponents, oldest first. */
  met: z.array(z.int()),
  freeSince: z.number(),
});

export const DECISIONS = ['void', 'replay', 'award'] as const;

const rulingSchema = z.object({
  decision: z.enum(DECISIONS),
  /** Who is awarded the game. */
  to: z.enum(['red', 'black']).optional(),
  reason: z.string(),
  by: personSchema,
});

/** A game under way. Players are named by their place in `entrants`, which from the start is their seed. */
const pairingSchema = z.object({
  /** Counts the tournament's games from 1, and so gives this one's id. */
  number: z.int(),
  red: z.int(),
  black: z.int(),
  showAt: z.number(),
  /** Its place in a bracket. */
  slot: z.int().optional(),
  isInThread: z.boolean().optional(),
  /** Counts the games between these two from 0. An arena has none. */
  leg: z.int().optional(),
  /** The moves that it starts from. */
  opening: z.string().optional(),
  ruling: rulingSchema.optional(),
});

const resultSchema = pairingSchema.omit({ showAt: true, isInThread: true }).extend({
  /** As it was played, whatever was ruled. */
  winner: reportSchema.shape.winner,
  isNoShow: z.boolean().optional(),
  moves: z.string(),
});

const slotSchema = z.object({
  winner: z.int(),
  how: z.enum(['play', 'tieBreak', 'seed', 'forfeit', 'ruling', 'bye']).optional(),
});

/** One player of a league is ready to play another. */
const inviteSchema = z.object({
  from: z.int(),
  to: z.int(),
  until: z.number(),
  pingedAt: z.number().optional(),
});

export const tournamentSchema = planSchema.extend({
  organiser: personSchema,
  /** `starting` lasts while ratings are read and the thread is made. `closing` plays the last games once time is up. */
  phase: z.enum(['lobby', 'starting', 'playing', 'closing', 'finished', 'cancelled', 'expired']),
  /** Whether the lobby starts by itself at `dueAt`. Otherwise it expires then. */
  isScheduled: z.boolean(),
  /** When the lobby closes, or time is up. Otherwise, when the games are next checked on. */
  dueAt: z.number(),
  /** The start as it was planned, which an outage does not move. */
  startsAt: z.number().optional(),
  /** When its players are called to the start. Set until they have been. */
  callAt: z.number().optional(),
  /** It waits for a call that was still far off when it opened, and so does not hold its channel. */
  isFarOff: z.boolean().optional(),
  expiredBy: z.enum(['checkIn', 'outage']).optional(),
  /** When a league starts no more games. */
  closesAt: z.number().optional(),
  /** Chance, drawn at the start, from which each opening follows. */
  openingSeed: z.int().optional(),
  /** When to look again at players who are waiting for an opponent. */
  pairAt: z.number().optional(),
  threadId: z.string().optional(),
  entrants: z.array(entrantSchema),
  /** Those whom the organiser took out of the lobby. They get no seed, and cannot join again. */
  barred: z.array(personSchema).optional(),
  pairings: z.array(pairingSchema),
  /** The finished games, in the order that they ended. */
  results: z.array(resultSchema),
  gamesMade: z.int(),
  lastShowAt: z.number(),
  invites: z.array(inviteSchema).optional(),
  /** In an arena, the numbers of the games that are yet to be replayed. */
  replays: z.array(z.int()).optional(),
  /** The number of the game that was last ruled on. */
  lastRuled: z.int().optional(),
  /** Those that are settled, by place in a bracket: the final is 1, and the winners of 2n and 2n + 1 meet in n. */
  slots: z.record(z.string(), slotSchema),
  /** The seeds in first, second and third place, fixed at the end. */
  podium: z.array(z.array(z.int())).optional(),
});

export type Plan = z.infer<typeof planSchema>;
export type Ruling = z.infer<typeof rulingSchema>;
export type Result = z.infer<typeof resultSchema>;
export type Slot = z.infer<typeof slotSchema>;
export type Invite = z.infer<typeof inviteSchema>;
export type Entrant = z.infer<typeof entrantSchema>;
export type Pairing = z.infer<typeof pairingSchema>;
export type Tournament = z.infer<typeof tournamentSchema>;
export type Pair = Pick<Pairing, 'red' | 'black' | 'slot' | 'leg' | 'opening'>;

export function isOver({ phase }: Tournament): boolean {
  return phase === 'finished' || phase === 'cancelled' || phase === 'expired';
}

export function hasBegun({ phase, gamesMade, closesAt }: Tournament): boolean {
  return phase === 'playing' || gamesMade > 0 || closesAt !== undefined;
}

/** While only games are awaited, each deadline checks that none has been lost. */
export function nextCheck({ terms }: Tournament, now: number): number {
  return now + Math.max(2 * terms.turnSeconds * 1000, 5 * 60_000);
}

export function seedOf({ entrants }: Tournament, userId: string): number {
  return entrants.findIndex(({ person }) => person.id === userId);
}

export function personAt({ entrants }: Tournament, seed: number): Person {
  return entrants[seed]?.person ?? FORGOTTEN;
}

/** Whoever opened it as a manager or a host runs it only while they still are one. */
export function mayOrganise(
  { organiser, isOfficial }: Tournament,
  by: Person,
  mayRunEvents = false,
): boolean {
  return mayRunEvents || (!isOfficial && by.id === organiser.id);
}

export function mayPlace({ hasPlayed, hasGivenUpPlace, left }: Entrant): boolean {
  return hasPlayed === true && !hasGivenUpPlace && !left;
}

export function withEntrant(
  tournament: Tournament,
  index: number,
  change: (entrant: Entrant) => Partial<Entrant>,
): Tournament {
  const entrants = tournament.entrants.map((entrant, at) =>
    at === index ? { ...entrant, ...change(entrant) } : entrant,
  );
  return { ...tournament, entrants };
}
