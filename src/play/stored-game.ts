import { z } from 'zod';
import { DAY_MS } from '../base/days.ts';
import { ratingChangesSchema } from '../records/rating.ts';
import type { Person } from '../ui/person.ts';
import type { Game } from './game.ts';
import { compareIds } from './ids.ts';
import { placeSchema } from './place.ts';

const KEEP_FINISHED_MS = 7 * DAY_MS;
/** Requests that are made in one instant may arrive in any order. */
const REMEMBERED_REQUESTS = { few: 3, many: 64 } as const;

/** The display keeps notes of its own beside these fields. */
export const gameSchema = z.object({
  kind: z.string(),
  place: placeSchema,
  state: z.unknown(),
  /** The language of what everyone sees. Absent for English. */
  language: z.string().optional(),
  /** The key of the game that started this one, where no person did. */
  parent: z.string().optional(),
  /** The newest requests that were acted on, oldest first. */
  requestIds: z.array(z.string()),
  endedAt: z.number().optional(),
  /** Set while the game's thinker owes an action. From that time on, any process may think for it. */
  thinkAgainAt: z.number().optional(),
  ratings: ratingChangesSchema.optional(),
  rematchId: z.string().optional(),
  /** The request that posted this game's replay in its channel. */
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
  return { kind: game.rules.kind, ...game, requestIds: [] };
}

export function gameKey(id: string): string {
  return `game:${id}`;
}

export function gameIdOf(key: string): string | undefined {
  return /^game:(.+)/.exec(key)?.[1];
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

/** When a finished game leaves the store. */
export function expiryOf({ endedAt = Infinity }: StoredGame): number {
  return endedAt + KEEP_FINISHED_MS;
}

function memoryOf({ rules }: StoredGame): number {
  return REMEMBERED_REQUESTS[rules.isForMany ? 'many' : 'few'];
}

export function withRequest<Stored extends StoredGame>(game: Stored, requestId: string): Stored {
  const requestIds = [...new Set([...game.requestIds, requestId])].sort(compareIds);
  return { ...game, requestIds: requestIds.slice(-memoryOf(game)) };
}

/** Too old to tell whether it was acted on, so it must not be acted on now. */
export function isOlderThanMemory(game: StoredGame, requestId: string): boolean {
  const { requestIds } = game;
  return (
    requestIds.length === memoryOf(game) && requestIds.every((id) => compareIds(requestId, id) < 0)
  );
}
