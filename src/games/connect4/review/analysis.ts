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
        // A chip in `column` was better, and is part of more possible fours than the one played.
        | 'fewerFours';
    }
  | {
      readonly type: 'oddRow' | 'evenRow';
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
export interface Fault {
  /** Counted from 1 over both players' moves. */
  readonly move: number;
  readonly before: Value;
  readonly after: Value;
  readonly reason?: Reason;
  /** The columns that avoid it. */
  readonly better: readonly number[];
  /** Only for a move that nothing but its haste makes a mistake. */
  readonly losesIn?: number;
}

/** A fault, explained as far as it can be. */
export interface Mistake extends Fault {
  /** The columns of best play after the mistake. Empty where there is a reason. */
  readonly line: string;
}

/** What each column leads to for the side to move. Null for a full one. */
export type ColumnValues = readonly (Value | null)[];

export interface Analysis {
  readonly mistakes: readonly Mistake[];
  /** The mistake that there is most to learn from. */
  readonly lesson: Mistake | undefined;
  /** The last move that changed the best result. */
  readonly turningPoint: Mistake | undefined;
  /** The last position's value for the side to move. */
  readonly finalValue: Value;
}

export interface Review extends Analysis {
  readonly gif: Uint8Array;
}

export function moverOf({ move }: Fault): Colour {
  return move % 2 === 1 ? 'red' : 'black';
}

export function isCostly({ before, after }: Fault): boolean {
  return after < before;
}

export function movesBefore(moves: string, { move }: Mistake): string {
  return moves.slice(0, move - 1);
}

export function movesThrough(moves: string, { move }: Mistake): string {
  return moves.slice(0, move);
}

export function marksOf({ reason }: Mistake): Cell[] {
  return reason ? [...reason.cells, ...reason.chips] : [];
}
