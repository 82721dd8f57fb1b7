import { z } from 'zod';
import { compareIds } from './place.ts';

/** Discord's 15 minutes, less a margin. */
export const TOKEN_LIFE_MS = 14 * 60_000;
const FIRST_REPAINT_MS = 5000;
const SLOWEST_REPAINT_MS = 60_000;
/** A request that Discord has not carried out by then is taken to be lost. */
const IN_FLIGHT_MS = 10_000;
const FRAGILE_MS = 60_000;

const tokenSchema = z.object({ value: z.string(), at: z.number() });
const messageSchema = z.object({ id: z.string(), token: tokenSchema.optional() });

/**
 * Where a game is shown, and what is still owed there. Each paint is announced by a commit and
 * confirmed by another, so any process can finish one that was cut short.
 */
export const boardSchema = z.object({
  /** The newest public message, with the last token that painted it. */
  message: messageSchema.optional(),
  /** The interaction that is posting a new message, until that message's id is known. */
  posting: tokenSchema.optional(),
  /** Older messages that must still be turned into a pointer. */
  retiring: z.array(messageSchema).optional(),
  paints: z.int(),
  /** Set until the latest paint is confirmed. */
  repaintAt: z.number().optional(),
  /** Repaints in a row without a confirmation. */
  repairs: z.int().optional(),
  /** Set when paints overlapped: the older may have landed last, so one more follows. */
  recheckAt: z.number().optional(),
  /**
   * Set when the message was a placeholder first. A process that gave up on the interaction may be
   * deleting that placeholder, so until then a board that vanishes is posted again.
   */
  fragileUntil: z.number().optional(),
  /** The message is out of reach and shows an older state, until someone clicks on it. */
  isBehind: z.boolean().optional(),
});

export type Token = z.infer<typeof tokenSchema>;
export type BoardMessage = z.infer<typeof messageSchema>;
export type Board = z.infer<typeof boardSchema>;

/** What one paint achieved. */
export interface Painted {
  shown?: BoardMessage;
  /** The `posting` token, once it is known whether it made a message. */
  settled?: Token;
  /** The messages that need no more work: painted, retired or out of reach. */
  finished: string[];
  failed: boolean;
  isBehind?: true;
  isFilledIn?: boolean;
}

/** The newest message is the board, and any other retires. */
export function withMessage(board: Board, message: BoardMessage): Board {
  const current = board.message;
  if (!current || current.id === message.id) {
    return { ...board, message: { id: message.id, token: message.token ?? current?.token } };
  }
  const [older, newer] =
    compareIds(current.id, message.id) < 0 ? [current, message] : [message, current];
  const others = board.retiring?.filter(({ id }) => id !== older.id) ?? [];
  return { ...board, message: newer, retiring: [...others, older] };
}

export function paintDueAt(board: Board): number | undefined {
  return board.repaintAt ?? board.recheckAt;
}

export function beginPaint(board: Board, now: number): Board {
  const overlaps = board.repaintAt !== undefined;
  const isRepair = board.repaintAt !== undefined && board.repaintAt <= now;
  const repairs = isRepair ? (board.repairs ?? 0) + 1 : board.repairs;
  const standingRecheck = (board.recheckAt ?? 0) > now ? board.recheckAt : undefined;
  return {
    ...board,
    paints: board.paints + 1,
    repairs,
    fragileUntil: (board.fragileUntil ?? 0) > now ? board.fragileUntil : undefined,
    repaintAt: now + Math.min(FIRST_REPAINT_MS * 2 ** (repairs ?? 0), SLOWEST_REPAINT_MS),
    recheckAt: overlaps ? now + IN_FLIGHT_MS : standingRecheck,
  };
}

/** Records paint number `paint` on the board as it is stored now. */
export function endPaint(stored: Board, paint: number, painted: Painted, now: number): Board {
  let board = painted.shown ? withMessage(stored, painted.shown) : stored;
  if (painted.settled?.value === board.posting?.value) board = { ...board, posting: undefined };
  if (painted.isFilledIn) {
    board = { ...board, fragileUntil: now + FRAGILE_MS, recheckAt: now + IN_FLIGHT_MS };
  }

  if (board.paints !== paint) {
    // A newer paint began meanwhile. If it has already ended, this one may have covered it.
    return { ...board, repaintAt: board.repaintAt ?? now, recheckAt: now + IN_FLIGHT_MS };
  }
  const messages = [...(board.message ? [board.message] : []), ...(board.retiring ?? [])];
  const isWhole = !board.posting && messages.every(({ id }) => painted.finished.includes(id));
  if (painted.failed || !isWhole) return board;
  const retiring = board.recheckAt === undefined ? undefined : board.retiring;
  return {
    ...board,
    retiring,
    repaintAt: undefined,
    repairs: undefined,
    isBehind: painted.isBehind,
  };
}
