// What a player's judged games add up to. Every list of games is newest first.

import type { Counts } from '../../../records/results.ts';
import type { Colour } from '../../two-player/colour.ts';
import { countsOf, MISTAKE_KINDS, type MistakeKind } from '../review/judgement.ts';
import type { JudgedGame } from './state.ts';

/** A change sets the newer half of the games, within these limits, against all before them. */
const RECENT_GAMES = { least: 3, most: 20 } as const;
const KINDS_SHOWN = 3;

export interface Accuracy {
  readonly percent: number;
  readonly games: number;
  readonly change?: { readonly before: number; readonly now: number; readonly games: number };
}

/** The share of a player's own moves that were no mistake. Undefined if they have made none. */
export function accuracyAs(colour: Colour, all: readonly JudgedGame[]): Accuracy | undefined {
  const games = unassistedAs(colour, all).filter((game) => movesMadeIn(game) > 0);
  if (games.length === 0) return undefined;
  const recent = Math.min(Math.floor(games.length / 2), RECENT_GAMES.most);
  const change =
    recent < RECENT_GAMES.least
      ? undefined
      : {
          before: percentIn(games.slice(recent)),
          now: percentIn(games.slice(0, recent)),
          games: recent,
        };
  return { percent: percentIn(games), games: games.length, change };
}

/**
 * The results of the games that red opened in this column, if there are any. With no column, those
 * of the games that began with moves on the board, which neither player chose.
 */
export function resultsAfter(
  column: number | undefined,
  colour: Colour,
  all: readonly JudgedGame[],
): Counts | undefined {
  const games = unassistedAs(colour, all).filter(({ moves, given }) =>
    given > 0 ? column === undefined : column === Number(moves[0]),
  );
  const count = (wanted: JudgedGame['result']): number =>
    games.filter(({ result }) => result === wanted).length;
  if (games.length === 0) return undefined;
  return { wins: count('won'), losses: count('lost'), ties: count('tied') };
}

/** Assisted games count here: a hint is never a mistake, so what is left is the player's own. */
export function commonestKinds(games: readonly JudgedGame[]): { kind: MistakeKind; n: number }[] {
  const made = games.flatMap(({ mistakes }) => mistakes);
  return MISTAKE_KINDS.map((kind) => ({ kind, n: made.filter((one) => one.kind === kind).length }))
    .filter(({ n }) => n > 0)
    .sort((a, b) => b.n - a.n)
    .slice(0, KINDS_SHOWN);
}

/** Hints and taking moves back would flatter both accuracy and results. */
function unassistedAs(colour: Colour, games: readonly JudgedGame[]): JudgedGame[] {
  return games.filter((game) => game.colour === colour && game.result !== 'assisted');
}

function movesMadeIn({ moves, given, colour }: JudgedGame): number {
  return countsOf(moves, given, [], colour).moves;
}

/** Rounded down, so that 100% means no mistake at all. */
function percentIn(games: readonly JudgedGame[]): number {
  const moves = games.reduce((sum, game) => sum + movesMadeIn(game), 0);
  const mistakes = games.reduce((sum, game) => sum + game.mistakes.length, 0);
  return Math.floor((100 * (moves - mistakes)) / moves);
}
