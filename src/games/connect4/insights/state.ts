import { z } from 'zod';
import { type Colour, colourToMove } from '../../two-player/colour.ts';
import type { PastGame } from '../history/past-game.ts';
import { type JudgedMistake, MISTAKE_KINDS } from '../review/judgement.ts';
import { readNotation } from '../review/notation.ts';

/** The move, its kind and the better columns. A player has many hundreds, so it is kept short. */
const mistakeSchema = z.tuple([z.int().positive(), z.enum(MISTAKE_KINDS), z.array(z.int())]);

/** Someone whose message shows the progress, and is owed the result. */
const viewerSchema = z.object({
  token: z.string(),
  language: z.string(),
  isOwn: z.boolean(),
  since: z.number(),
});

export const insightsSchema = z.object({
  /** By game. Both colours' are here, so that the opponent's insights can copy them. */
  mistakes: z.record(z.string(), z.array(mistakeSchema)),
  /** Set while games wait to be judged. */
  work: z
    .object({ wakeAt: z.number(), giveUpAt: z.number(), viewers: z.array(viewerSchema) })
    .optional(),
});

export type Insights = z.infer<typeof insightsSchema>;
export type MistakesByGame = Insights['mistakes'];
export type Viewer = z.infer<typeof viewerSchema>;

/** A past game, as one of its players saw it. */
export interface PlayedGame extends PastGame {
  readonly colour: Colour;
  readonly moves: string;
  /** How many of the moves were on the board when it began. */
  readonly given: number;
}

export interface JudgedGame extends PlayedGame {
  /** Only this player's. */
  readonly mistakes: readonly JudgedMistake[];
}

export function playedGames(games: readonly PastGame[]): PlayedGame[] {
  return games.flatMap(({ colour, ...game }) => {
    const { moves, given = 0 } = readNotation(game.notation) ?? {};
    return colour && moves !== undefined ? { ...game, colour, moves, given } : [];
  });
}

export function unjudged(games: readonly PlayedGame[], insights?: Insights): PlayedGame[] {
  return games.filter(({ id }) => !insights?.mistakes[id]);
}

export function judgedGames(games: readonly PlayedGame[], insights?: Insights): JudgedGame[] {
  return games.flatMap((game) => {
    const own = insights?.mistakes[game.id]
      ?.map(([move, kind, better]) => ({ move, kind, better }))
      .filter(({ move }) => colourToMove(game.moves.slice(0, move - 1)) === game.colour);
    return own ? { ...game, mistakes: own } : [];
  });
}

export function inShort(mistakes: readonly JudgedMistake[]): MistakesByGame[string] {
  return mistakes.map(({ move, kind, better }) => [move, kind, [...better]]);
}

/** Adds what was found, and drops the games that have left the history. */
export function withFound(
  insights: Insights,
  found: MistakesByGame,
  games: readonly PlayedGame[],
): Insights {
  const kept = new Set(games.map(({ id }) => id));
  const all = Object.entries({ ...insights.mistakes, ...found });
  return { ...insights, mistakes: Object.fromEntries(all.filter(([id]) => kept.has(id))) };
}
