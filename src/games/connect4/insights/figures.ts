// What a player's judged games add up to. Every list of games is newest first.

import type { Counts } from '../../../records/results.ts';
import type { Colour } from '../../two-player/colour.ts';
import { MISTAKE_KINDS, type MistakeKind } from '../review/judgement.ts';
import { COLUMN_NUMBERS } from '../rules.ts';
import type { JudgedGame } from './state.ts';

/** A change sets the newer half of the games, within these limits, against all before them. */
const RECENT_GAMES = { least: 3, most: 20 } as const;
const KINDS_SHOWN = 3;

export interface Accuracy {
  readonly percent: number;
  readonly games: number;
  readonly change?: { readonly before: number; readonly now: number; readonly games: number };
}

export interface OpeningResults {
  /** Absent for the games that began with moves on the board, which neither player chose. */
  readonly column?: number;
  readonly results: Counts;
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

/** By the game's first move, which is red's. */
export function openingsAs(colour: Colour, all: readonly JudgedGame[]): OpeningResults[] {
  const games = unassistedAs(colour, all).filter(({ moves }) => moves !== '');
  return [...COLUMN_NUMBERS, undefined].flatMap((column) => {
    const opened = games.filter(({ moves, given }) =>
      given > 0 ? column === undefined : column === Number(moves[0]),
    );
    const [wins = 0, losses = 0, ties = 0] = ['won', 'lost', 'tied'].map(
      (wanted) => opened.filter(({ result }) => result === wanted).length,
    );
    return opened.length > 0 ? { column, results: { wins, losses, ties } } : [];
  });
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
  const among = (both: number): number => Math.floor((colour === 'red' ? both + 1 : both) / 2);
  return among(moves.length) - among(given);
}

/** Rounded down, so that 100% means no mistake at all. */
function percentIn(games: readonly JudgedGame[]): number {
  const moves = games.reduce((sum, game) => sum + movesMadeIn(game), 0);
  const mistakes = games.reduce((sum, game) => sum + game.mistakes.length, 0);
  return Math.floor((100 * (moves - mistakes)) / moves);
}
