import type { Colour } from '../../two-player/colour.ts';
import type { Value } from '../levels.ts';
import type { Cell } from '../rules.ts';

/** Why a move was a mistake. The README here says what is proved for each type. */
export type Reason = {
  readonly column: number;
  /** The cells to mark, on the board before or after the mistake. The first is in `column`. */
  readonly cells: readonly Cell[];
  /** The chips on the board that make the threat. */
  readonly chips: readonly Cell[];
} & (
  | {
      readonly type:
        | 'missedFour'
        | 'missedBlock'
        | 'underThreat'
        | 'openThree'
        | 'allowedDouble'
        | 'missedDouble'
        | 'spoiledThreat'
        | 'allowedSequence'
        | 'missedSequence'
        | 'wastedThreat'
        | 'allowedThree'
        | 'missedThree'
        // A chip in `column` was better, and is part of more possible fours than the one played.
        | 'fewerFours';
    }
  | {
      readonly type: 'oddRow' | 'evenRow' | 'lastingThreat' | 'farFour';
      /** The four is the one that the mover threw away, not the opponent's. */
      readonly isOwn: boolean;
    }
);

/** A move, the moves before it, and its player's best result before and after it. */
export interface JudgedMove {
  readonly earlier: string;
  readonly column: number;
  readonly before: Value;
  readonly after: Value;
}

/** A move in a lost position that loses much sooner than need be. */
export interface Haste {
  /** The opponent's moves from here, the winning one included. */
  readonly losesIn: number;
  /** The columns that hold out much longer. */
  readonly better: readonly number[];
}

/** A move that made its player's best result worse, overlooked something plain, or was hasty. */
export interface Mistake {
  /** Counted from 1 over both players' moves. */
  readonly move: number;
  readonly before: Value;
  readonly after: Value;
  /** Its reason, if the rules alone prove one. */
  readonly tactic?: Reason;
  /** The columns that avoid it. */
  readonly better: readonly number[];
  /** Only for a move that nothing but its haste makes a mistake. */
  readonly losesIn?: number;
  /** What `losesIn` would be after a better column, where those are the ones that last longest. */
  readonly longest?: number;
}

/** Moves to step through on a board. */
export interface Line {
  /** The position that it starts from. */
  readonly from: string;
  readonly columns: string;
}

export interface Explanation {
  readonly reason: Reason;
  /** Absent where the picture shows all there is. */
  readonly line?: Line;
}

/** What each column leads to for the side to move. Null for a full one. */
export type ColumnValues = readonly (Value | null)[];

export interface Analysis {
  readonly mistakes: readonly Mistake[];
  /** The last move that changed the best result. */
  readonly turningPoint: Mistake | undefined;
  /** The last position's value for the side to move. */
  readonly finalValue: Value;
}

export interface Review extends Analysis {
  readonly gif: Uint8Array;
}

export function moverOf({ move }: Mistake): Colour {
  return move % 2 === 1 ? 'red' : 'black';
}

export function isCostly({ before, after }: Mistake): boolean {
  return after < before;
}

export function movesBefore(moves: string, { move }: Mistake): string {
  return moves.slice(0, move - 1);
}

export function movesThrough(moves: string, { move }: Mistake): string {
  return moves.slice(0, move);
}

export function marksOf({ cells, chips }: Reason): Cell[] {
  return [...cells, ...chips];
}
