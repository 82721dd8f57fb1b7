import { z } from 'zod';
import { DAY_MS } from '../days.ts';
import { ratingChangesSchema } from '../records/rating.ts';
import { type Person, userIds } from '../ui/person.ts';
import { compareIds } from './discord-ids.ts';
import type { Game, Reminder } from './game.ts';
import { messagesSchema } from './messages/game-messages.ts';
import { linkTo, placeSchema } from './place.ts';

const KEEP_FINISHED_MS = 7 * DAY_MS;
/** Clicks that are made in one instant may arrive in any order. */
const REMEMBERED_INTERACTIONS = { few: 3, many: 64 } as const;

export const gameSchema = z.object({
  kind: z.string(),
  place: placeSchema,
  state: z.unknown(),
  /** A repaint has no interaction to take a language from. Absent for English. */
  language: z.string().optional(),
  /** The key of the document that made this game, where no interaction did. */
  parent: z.string().optional(),
  /** The newest interactions that were acted on, oldest first. */
  heard: z.array(z.string()),
  board: messagesSchema,
  endedAt: z.number().optional(),
  /** Set while the computer owes an action. From then on, any process may think for it. */
  errandAt: z.number().optional(),
  /** The turn whose reminder has been made. */
  remindedTurn: z.int().optional(),
  ratings: ratingChangesSchema.optional(),
  rematchId: z.string().optional(),
  /** The interaction that posted this game's replay in its channel. */
  sharedBy: z.string().optional(),
});

export type GameDocument = z.infer<typeof gameSchema>;

/** One game's state and all that surrounds it, with the id from its key and the rules of its kind. */
export interface StoredGame extends GameDocument {
  readonly id: string;
  readonly rules: Game;
}

export function newGame(
  game: Pick<StoredGame, 'id' | 'rules' | 'state' | 'place' | 'language' | 'parent'>,
): StoredGame {
  return { kind: game.rules.kind, ...game, heard: [], board: { paints: 0 } };
}

export function gameKey(id: string): string {
  return `game:${id}`;
}

export function gameIdOf(key: string): string | undefined {
  return /^game:(.+)/.exec(key)?.[1];
}

/** Undefined once the game is over. */
export function deadlineOf({ rules, state }: StoredGame): number | undefined {
  return rules.clock.deadline(state);
}

/** Its players, and anyone who is invited or organises it. */
export function everyoneIn({ rules, state }: StoredGame): Person[] {
  const people: Person[] = [];
  rules.people.map(state, (person) => {
    people.push(person);
    return person;
  });
  return people;
}

/** Whether more than one person must see its board. */
export function isShared({ rules, state }: StoredGame): boolean {
  return userIds(rules.people.players(state)).length > 1;
}

export function withFreshClock(game: StoredGame, now: number): StoredGame {
  if (game.endedAt !== undefined) return game;
  return { ...game, state: game.rules.clock.restart(game.state, now) };
}

/** When a finished game leaves the store. */
export function expiryOf({ endedAt = Infinity }: StoredGame): number {
  return endedAt + KEEP_FINISHED_MS;
}

export function wakeOf(game: StoredGame): number {
  const { repaintAt, recheckAt = Infinity } = game.board;
  return Math.min(
    // No deadline is judged while a paint is owed.
    repaintAt ?? Math.min(deadlineOf(game) ?? expiryOf(game), recheckAt),
    game.errandAt ?? Infinity,
    reminderOwed(game)?.at ?? Infinity,
  );
}

export function reminderOwed({
  rules,
  state,
  place,
  board,
  remindedTurn,
}: StoredGame): Reminder | undefined {
  const reminder = board.message && rules.clock.reminder?.(state);
  return reminder?.turn === remindedTurn || (reminder?.isSlow && place.bot) ? undefined : reminder;
}

function memoryOf({ rules, state }: StoredGame): number {
  return REMEMBERED_INTERACTIONS[rules.people.isForMany?.(state) ? 'many' : 'few'];
}

export function withHeard(game: StoredGame, interactionId: string): StoredGame {
  const heard = [...new Set([...game.heard, interactionId])].sort(compareIds);
  return { ...game, heard: heard.slice(-memoryOf(game)) };
}

/** Too old to tell whether it was acted on, so it must not be acted on now. */
export function isOlderThanMemory(game: StoredGame, interactionId: string): boolean {
  const { heard } = game;
  return heard.length === memoryOf(game) && heard.every((id) => compareIds(interactionId, id) < 0);
}

export function linkToBoard({ place, board }: StoredGame): string {
  return linkTo(place, board.message?.id);
}
