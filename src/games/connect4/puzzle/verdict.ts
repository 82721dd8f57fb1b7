import type { Value } from '../levels.ts';

/** Why a move fails. Where several hold, the first of these is given. */
export type Fault =
  /** A four was there to be played. */
  | 'missedFour'
  /** The reply makes four. */
  | 'loses'
  /** The reply blocks the one immediate threat, and no win in time remains. */
  | 'blocked'
  /** After the reply, no win in time remains. */
  | 'tooSlow';

/** What the engine makes of one move in a puzzle. A reply is a column. */
export type Verdict =
  | { readonly type: 'solved' }
  /** The move still wins in time, and the reply holds out longest. */
  | { readonly type: 'right'; readonly reply: number }
  | {
      readonly type: 'wrong';
      /** It refutes the move, and is absent only if the board is full. */
      readonly reply?: number;
      readonly why: Fault;
      /** The player's best result, both before the reply and after it. */
      readonly left: Value;
    };
