// What the page and the bot say to each other over a WebSocket, as JSON.

import type { Cell } from '../../features/tournaments/marks.ts';
import type { Slot } from '../../features/tournaments/state.ts';
import type { Hint } from '../../games/connect4/levels.ts';
import type { Colour } from '../../games/two-player/colour.ts';
import type { Standing } from '../../games/two-player/standing.ts';

/** The bot sends something at least this often, so that a page can tell a dead connection. */
export const BEAT_MS = 15_000;

/** Someone who was forgotten has no name. */
export type PlayerSnapshot = { readonly name?: string; readonly level?: string };

/** All that a page is told of a game. It holds no id, and nothing that its message does not show. */
export interface GameSnapshot {
  readonly red: PlayerSnapshot;
  readonly black: PlayerSnapshot;
  readonly moves: string;
  /** How many of the moves were given, and played by nobody. */
  readonly given?: number;
  readonly turn: number;
  /** The viewer's own colour. */
  readonly you?: Colour;
  /** When the running clock runs out, and what each side has when their turn comes. Absent with no clock. */
  readonly clock?: { readonly dueAt: number; readonly ms: Readonly<Record<Colour, number>> };
  readonly result?: {
    readonly winner?: Colour;
    /** How it ended, and who caused an ending that the board does not show. */
    readonly how:
      | 'play'
      | 'tie'
      | 'resigned'
      | 'timeout'
      | 'forfeit'
      | 'noMove'
      | 'noBoard'
      | 'removed'
      | 'cancelled'
      | 'ruled'
      | 'putAway';
    readonly by?: Colour;
  };
  readonly ratings?: readonly {
    readonly rating: number;
    readonly change: number;
    readonly isProvisional: boolean;
  }[];
  /** Set against the computer. */
  readonly help?: { readonly hint?: Hint | 'wanted'; readonly mayUndo: boolean };
  readonly isAssisted?: boolean;
  /** Its place in a match, and each side's points with its result. */
  readonly leg?: {
    readonly number: number;
    readonly of: number;
    readonly points: Readonly<Record<Colour, number>>;
  };
  readonly standing?: Standing;
  readonly levelBeaten?: string;
  readonly hasNextLevel?: boolean;
  readonly isInTournament?: boolean;
  readonly isFinal?: boolean;
}

export interface StandingSnapshot extends PlayerSnapshot {
  readonly seed: number;
  readonly place: number;
  readonly points: number;
  readonly games: number;
  readonly isOut: boolean;
}

export interface TournamentSnapshot {
  readonly format: string;
  readonly name?: string;
  readonly phase:
    | 'lobby'
    | 'starting'
    | 'playing'
    | 'closing'
    | 'finished'
    | 'cancelled'
    | 'expired';
  /** When a scheduled lobby starts, or a timed tournament's last games do. */
  readonly dueAt?: number;
  readonly standings: readonly StandingSnapshot[];
  /** The seed in each slot: 1 is the champion's, and 2n and 2n + 1 play for n. */
  readonly bracket?: readonly (number | null)[];
  /** By slot: the points of its two players, in the bracket's order, and what settled it. */
  readonly scores?: Readonly<
    Record<number, { readonly points: readonly number[]; readonly how?: Slot['how'] }>
  >;
  /** In the order of the standings. */
  readonly crosstable?: readonly (readonly Cell[])[];
  readonly podium?: readonly (readonly number[])[];
  /** The numbers of its games under way. */
  readonly live: readonly number[];
}

export type ClosedBecause = 'expired' | 'gone' | 'full';

export type FromBot =
  /** `now` is the bot's own time, by which clocks are given. */
  | {
      readonly type: 'game';
      readonly now: number;
      readonly game: GameSnapshot;
      readonly tournamentPass?: string;
    }
  | { readonly type: 'tournament'; readonly now: number; readonly tournament: TournamentSnapshot }
  | {
      readonly type: 'board';
      readonly now: number;
      readonly number: number;
      readonly game: GameSnapshot;
      readonly pass: string;
    }
  /** A rematch that is waiting for an answer, if any. */
  | { readonly type: 'offer'; readonly from?: 'you' | 'them' }
  /** The page is now at another game, which this pass opens. */
  | { readonly type: 'moved'; readonly pass: string }
  /** The end of one action. `words` say why it was refused. */
  | { readonly type: 'done'; readonly words?: string }
  | { readonly type: 'closed'; readonly because: ClosedBecause }
  | { readonly type: 'beat' };

export type FromPage =
  | {
      readonly type: 'hello';
      readonly pass: string;
      readonly language: string;
      readonly isHidden?: boolean;
    }
  /** The tab has gone into the background, or come back. */
  | { readonly type: 'hidden'; readonly isHidden: boolean }
  /** The words of the chat button that does the same. */
  | {
      readonly type: 'act';
      readonly words: readonly string[];
      /** The `moved` messages heard on this connection, so that no act lands on the next game. */
      readonly timesMoved?: number;
    };
