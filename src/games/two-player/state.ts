import { z } from 'zod';
import { DAY_MS } from '../../base/days.ts';
import type { Roll } from '../../play/game.ts';
import { type Person, personSchema } from '../../ui/person.ts';
import type { Sprite } from '../../ui/screen.ts';
import type { MessageKey } from '../../ui/text.ts';
import { type Colour, colourToMove, opposite } from './colour.ts';

const colourSchema = z.enum(['red', 'black']);

/** The earlier games of a match, or of a run of rematches, by this game's colours. */
const seriesSchema = z.object({ red: z.int(), black: z.int(), tie: z.int() });

const USUAL_INCREMENT_SECONDS = 2;
export const DAILY = { turnSeconds: 24 * 3600, idleSeconds: 24 * 3600, isDaily: true };

export const termsSchema = z.object({
  turnSeconds: z.number().positive(),
  /** How long a challenge stays open. A match keeps it for its rematch. */
  idleSeconds: z.number().positive(),
  isDaily: z.boolean().optional(),
  /** Then `turnSeconds` is each player's bank for the whole game. */
  isBlitz: z.boolean().optional(),
  /** What a bank gains with each move, if not the usual. */
  incrementSeconds: z.int().nonnegative().optional(),
  /** Unrated. */
  isFriendly: z.boolean().optional(),
  /** Set for a match of several games, each of which starts the next. */
  games: z.int().positive().optional(),
  /** The balanced opening of each pair of games. Nobody is shown one before its time. */
  openings: z.array(z.string()).optional(),
  /** Against the computer, where only its player sees it. */
  isPrivate: z.boolean().optional(),
  series: seriesSchema.optional(),
});

const startSchema = termsSchema.extend({
  /** Set if nobody chose a colour. `turn`: the two players' last game is still to settle it. */
  colourBy: z.enum(['turn', 'chance']).optional(),
  /** When it pinged the server's role, which limits how soon another may. */
  calledAt: z.number().optional(),
});

export const challengeSchema = startSchema.extend({
  phase: z.literal('challenge'),
  host: personSchema,
  hostColour: colourSchema,
  /** Absent when anyone may take the seat. */
  guest: personSchema.optional(),
  /** When the host's latest earlier challenges to this guest were closed. */
  askedAt: z.array(z.number()).optional(),
  /** The role that it pings. */
  role: z.string().optional(),
  /** It is open and will soon expire, so its host is asked whether to keep it. */
  isLapsing: z.boolean().optional(),
  /** How often they have. */
  renewals: z.int().optional(),
  closed: z.enum(['declined', 'cancelled', 'expired', 'paired']).optional(),
  /** When it was made, or when it closed. */
  since: z.number(),
});

export const matchSchema = startSchema.extend({
  phase: z.literal('match'),
  red: personSchema,
  black: personSchema,
  /** One character a move, red first. */
  moves: z.string(),
  /** How many of the moves were on the board when the game began. They are nobody's. */
  given: z.int().nonnegative().optional(),
  /** Its place in a match of several games. A tie-break's number is past the last. */
  leg: z.object({ number: z.int().positive(), of: z.int().positive() }).optional(),
  /** Whoever leads its match, and so may not leave it for free. */
  owedBy: colourSchema.optional(),
  /** Never goes back, so a button from an older view can never make a move. */
  turn: z.int(),
  /** When the running clock started. */
  since: z.number(),
  /** In blitz, the milliseconds that each had left after their last move. */
  banks: z.partialRecord(colourSchema, z.number()).optional(),
  /** Set for a tournament's game. */
  tournament: z
    .object({
      /** The link to its standings. */
      url: z.string(),
      /** As its organiser typed it. */
      name: z.string().optional(),
      isFinal: z.boolean().optional(),
      /** The button that stops a player's next game from coming. */
      exit: z.object({ type: z.enum(['pause', 'withdraw']), buttonId: z.string() }).optional(),
    })
    .optional(),
  /** Set when one seat is the computer's. */
  level: z.string().optional(),
  /** The player had help, so it counts as neither a win nor a loss. */
  isAssisted: z.boolean().optional(),
  /** An ending that the board does not show. */
  forfeit: z
    .object({
      by: colourSchema,
      how: z.enum(['resigned', 'timeout', 'removed', 'cancelled', 'ruled', 'putAway']),
      /** Nobody loses. Only a resignation or a timeout can be anything else. */
      isVoid: z.boolean().optional(),
      /** Time ran out on a board that may have been deleted, so it is not rated. */
      isUnchecked: z.boolean().optional(),
    })
    .optional(),
});

export type Series = z.infer<typeof seriesSchema>;
export type Terms = z.infer<typeof termsSchema>;
export type Challenge = z.infer<typeof challengeSchema>;
export type Match = z.infer<typeof matchSchema>;

/** What the shared rules and views must know of the game that is being played. */
export interface BoardGame {
  readonly kind: string;
  readonly words: Readonly<Record<'title' | 'won' | 'tied', MessageKey>>;
  /** The computer's level when it takes an open seat. Absent if it does not play this game. */
  readonly defaultLevel?: string;
  /** All of its levels, the easiest first. */
  readonly levels?: readonly string[];
  /** First moves that favour neither side, other than those `used`. */
  rollOpening?(roll: Roll, used: readonly string[]): string;
  chip(colour: Colour): Sprite;
  outcome(moves: string): Colour | 'tie' | undefined;
}

export type Result =
  | { readonly type: 'win'; readonly winner: Colour; readonly how: 'play' | 'resigned' | 'timeout' }
  | { readonly type: 'tie' }
  | {
      readonly type: 'aborted';
      readonly by: Colour;
      readonly why:
        | 'noMove'
        | 'noBoard'
        | 'resigned'
        | 'removed'
        | 'cancelled'
        | 'ruled'
        | 'putAway';
    };

export function resultOf(game: BoardGame, match: Match): Result | undefined {
  const { forfeit, moves } = match;
  if (forfeit) {
    const { by, how, isVoid } = forfeit;
    if (how !== 'resigned' && how !== 'timeout') return { type: 'aborted', by, why: how };
    if (isVoid) return { type: 'aborted', by, why: how === 'timeout' ? 'noBoard' : how };
    if (how === 'timeout' && !isAtStake(match, by)) return { type: 'aborted', by, why: 'noMove' };
    return { type: 'win', winner: opposite(by), how };
  }
  const outcome = game.outcome(moves);
  return outcome === 'tie'
    ? { type: 'tie' }
    : outcome && { type: 'win', winner: outcome, how: 'play' };
}

export function isOver(game: BoardGame, state: Challenge | Match): boolean {
  return (state.phase === 'match' ? resultOf(game, state) : state.closed) !== undefined;
}

/** By the players themselves. */
export function movesMade({ moves, given = 0 }: Match): number {
  return moves.length - given;
}

/** Whether leaving the game loses it: once both have moved, and always for someone who owes it. */
export function isAtStake(match: Match, colour: Colour): boolean {
  return movesMade(match) >= 2 || match.owedBy === colour;
}

export function incrementOf({ incrementSeconds }: Terms): number {
  return incrementSeconds ?? USUAL_INCREMENT_SECONDS;
}

export function dueAt(state: Challenge | Match): number {
  if (state.phase === 'challenge') return state.since + state.idleSeconds * 1000;
  if (isUntimed(state)) return state.since + DAY_MS;
  return state.since + timeFor(state, colourToMove(state.moves));
}

/** The computer is in no hurry, unless it was asked for blitz. */
export function isUntimed({ level, isBlitz }: Match): boolean {
  return level !== undefined && !isBlitz;
}

/** The milliseconds that a player has at the start of their turn. */
export function timeFor({ banks, turnSeconds }: Match, colour: Colour): number {
  return banks?.[colour] ?? turnSeconds * 1000;
}

export function colourOf(match: Match, person: Person): Colour | undefined {
  if (match.red.id === person.id) return 'red';
  return match.black.id === person.id ? 'black' : undefined;
}

export function playerToMove(match: Match): Person {
  return match[colourToMove(match.moves)];
}

/** The series with this game's result in it. */
export function seriesAfter(game: BoardGame, match: Match): Series {
  const series = { red: 0, black: 0, tie: 0, ...match.series };
  const result = match.isAssisted ? undefined : resultOf(game, match);
  if (result?.type === 'win') series[result.winner]++;
  if (result?.type === 'tie') series.tie++;
  return series;
}

/** A tie is half a point to each. */
export function pointsOf({ red, black, tie }: Series): Record<Colour, number> {
  return { red: red + tie / 2, black: black + tie / 2 };
}
