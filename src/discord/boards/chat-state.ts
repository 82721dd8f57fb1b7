import { z } from 'zod';
import { compareIds } from '../../play/ids.ts';

/** Discord's 15 minutes, less a margin. */
const TOKEN_LIFE_MS = 14 * 60_000;
const FIRST_REPAINT_MS = 5000;
const SLOWEST_REPAINT_MS = 60_000;
/** A request that Discord has not carried out by then is taken to be lost. */
const IN_FLIGHT_MS = 10_000;
/** Any more in one turn would let a player stall a lost game by deleting its board. */
const MAX_RESTORES = 2;

const tokenSchema = z.object({
  value: z.string(),
  at: z.number(),
  /** The message is this token's follow-up, not its first answer. */
  isFollowUp: z.boolean().optional(),
});
const messageSchema = z.object({ id: z.string(), token: tokenSchema.optional() });

/**
 * Where a game is shown, and what is still owed there. Each paint is announced by a commit and
 * confirmed by another, so any process can finish one that was cut short.
 */
export const chatStateSchema = z.object({
  /** The newest public message, with the last token that painted it. */
  message: messageSchema.optional(),
  /** The interaction that is posting a new message, until that message's id is known. */
  pendingPost: tokenSchema.optional(),
  /** The token of the latest click on some other message, or game. It can post a board where the bot cannot. */
  spareToken: tokenSchema.optional(),
  /** Older messages that must still be turned into a pointer. */
  retiring: z.array(messageSchema).optional(),
  /** No command made the game, so the bot must post its first message itself. */
  isOwnPost: z.boolean().optional(),
  paints: z.int(),
  /** Set until the latest paint is confirmed. */
  repaintAt: z.number().optional(),
  /** Repaints in a row without a confirmation. */
  repairs: z.int().optional(),
  /** Set when paints overlapped: the older may have landed last, so one more follows. */
  recheckAt: z.number().optional(),
  /** That paint only adds a warning, so the board is right even if it fails. */
  isOnlyWarning: z.boolean().optional(),
  /** No message is known to show the game as it stands. */
  isBehind: z.boolean().optional(),
  /** The deadline at which the board was painted again, to see whether it is still there. */
  checkedFor: z.number().optional(),
  /** The last paint could not reach the board, which may or may not be there. */
  isUnreachable: z.boolean().optional(),
  /** How often the board has come back with a fresh clock since the last move. */
  restores: z.int().optional(),
  /** Discord has been asked whether the bot can see the channel. */
  isAccessKnown: z.boolean().optional(),
});

export type Token = z.infer<typeof tokenSchema>;
export type GameMessage = z.infer<typeof messageSchema>;
export type ChatState = z.infer<typeof chatStateSchema>;

/** What one paint achieved. */
export interface Painted {
  shown?: GameMessage;
  /** The `pendingPost` token, once it is known whether it made a message. */
  settled?: Token;
  /** The messages that need no more work: painted, retired or out of reach. */
  finished: string[];
  /** Those among them that nobody can click any more. */
  gone: string[];
  failed: boolean;
  isBehind?: boolean;
  isUnreachable?: boolean;
  isFilledIn?: boolean;
  /** An earlier paint may have tried the same post, so its nonce may have brought back an older game. */
  mayBeOlderPost?: boolean;
  /** The players have a board again, after a time without. */
  isRestored?: boolean;
  /** Discord showed the `pendingPost` interaction as failed. */
  wasUnanswered?: boolean;
  hasAccess?: boolean;
}

export function isAlive(token: Token | undefined, now: number): token is Token {
  return token !== undefined && now - token.at < TOKEN_LIFE_MS;
}

export function mayRestore({ restores = 0 }: ChatState): boolean {
  return restores < MAX_RESTORES;
}

/** The newest message is the board, and any other retires. */
export function withMessage(chat: ChatState, message: GameMessage): ChatState {
  const current = chat.message;
  if (!current || current.id === message.id) {
    return { ...chat, message: { id: message.id, token: message.token ?? current?.token } };
  }
  const [older, newer] =
    compareIds(current.id, message.id) < 0 ? [current, message] : [message, current];
  const others = chat.retiring?.filter(({ id }) => id !== older.id) ?? [];
  return { ...chat, message: newer, retiring: [...others, older] };
}

/** The bot turns out to be kept out. The board must now say that there are no reminders. */
export function withNewWarning(chat: ChatState, now: number): ChatState {
  return chat.recheckAt === undefined ? { ...chat, recheckAt: now, isOnlyWarning: true } : chat;
}

export function beginPaint(chat: ChatState, now: number): ChatState {
  const overlaps = chat.repaintAt !== undefined && chat.paints > 0;
  const isRepair = overlaps && (chat.repaintAt ?? 0) <= now;
  const repairs = isRepair ? (chat.repairs ?? 0) + 1 : chat.repairs;
  const standingRecheck = (chat.recheckAt ?? 0) > now ? chat.recheckAt : undefined;
  return {
    ...chat,
    paints: chat.paints + 1,
    repairs,
    repaintAt: now + Math.min(FIRST_REPAINT_MS * 2 ** (repairs ?? 0), SLOWEST_REPAINT_MS),
    recheckAt: overlaps ? now + IN_FLIGHT_MS : standingRecheck,
    isOnlyWarning: overlaps ? undefined : chat.isOnlyWarning,
  };
}

/** For a change that no click is about to paint. A paint in flight must not confirm it. */
export function paintLater(chat: ChatState, at: number): ChatState {
  const begun = chat.paints === 0 ? chat : beginPaint(chat, at);
  return { ...begun, repairs: chat.repairs, repaintAt: at };
}

/** Records paint number `paint` in the chat state as it is stored now. */
export function endPaint(
  stored: ChatState,
  paint: number,
  painted: Painted,
  now: number,
): ChatState {
  let chat: ChatState = { ...stored, isOnlyWarning: undefined };
  if (painted.shown) chat = withMessage(chat, painted.shown);
  if (painted.settled?.value === chat.pendingPost?.value)
    chat = { ...chat, pendingPost: undefined };
  // Another process may delete this as a leftover placeholder, so check again.
  if (painted.isFilledIn) chat = { ...chat, recheckAt: now + IN_FLIGHT_MS };
  if (painted.hasAccess !== undefined) chat = { ...chat, isAccessKnown: true };
  if (painted.hasAccess === false) chat = withNewWarning(chat, now);
  chat = { ...chat, retiring: chat.retiring?.filter(({ id }) => !painted.gone.includes(id)) };

  if (chat.paints !== paint) {
    // A newer paint began meanwhile. If it has already ended, this one may have covered it.
    return { ...chat, repaintAt: chat.repaintAt ?? now, recheckAt: now + IN_FLIGHT_MS };
  }
  const messages = [...(chat.message ? [chat.message] : []), ...(chat.retiring ?? [])];
  const isWhole = !chat.pendingPost && messages.every(({ id }) => painted.finished.includes(id));
  if (painted.failed || !isWhole) return chat;
  // Repaint now, as an unconfirmed paint would be, so that the turn's clock restarts.
  if (painted.isRestored) return { ...chat, repaintAt: now, restores: (chat.restores ?? 0) + 1 };
  if (painted.mayBeOlderPost) return { ...chat, repaintAt: now };
  const retiring = chat.recheckAt === undefined ? undefined : chat.retiring;
  return {
    ...chat,
    retiring,
    repaintAt: undefined,
    repairs: undefined,
    spareToken: undefined,
    isBehind: painted.isBehind,
    isUnreachable: painted.isUnreachable,
  };
}
