import {
  type Context,
  next,
  privately,
  type Reminder,
  refuse,
  type Step,
  stale,
} from '../../play/game.ts';
import { isUser, mention } from '../../ui/person.ts';
import { type MessageKey, text } from '../../ui/text.ts';
import { type Colour, colourToMove, opposite } from './colour.ts';
import { resignQuestion } from './match-view.ts';
import { standingOf } from './standing.ts';
import {
  type BoardGame,
  colourOf,
  dueAt,
  incrementOf,
  isAtStake,
  isOver,
  isUntimed,
  type Match,
  movesMade,
  playerToMove,
} from './state.ts';
import { seatName } from './words.ts';

/** The board can update between the two halves of a double click. */
const DOUBLE_CLICK_MS = 600;
const DAILY_REMINDER_MS = 10 * 60_000;

export const RESIGNING = ['resign', 'resign-yes', 'resign-no'] as const;
export type Resigning = (typeof RESIGNING)[number];

export interface Move {
  /** The turn of the view that was clicked. */
  readonly turn: number;
  readonly character: string;
  /** Set if the game's own rules forbid it. */
  readonly whyIllegal?: MessageKey;
}

export function makeMove<M extends Match>(
  game: BoardGame,
  match: M,
  { turn, character, whyIllegal }: Move,
  { by, now, actedAt = now }: Context,
): Step<M> {
  const colour = colourOf(match, by);
  if (!colour) return refuse('match.spectator', { command: game.kind });
  if (isOver(game, match)) return stale;
  const isTheirTurn = colourToMove(match.moves) === colour;
  // The computer's answer may be to a position that has been taken back.
  if (turn !== match.turn && !isUser(by)) return stale;
  // Explain an illegal move even when the click came from an older board.
  if (isTheirTurn && whyIllegal) return refuse(whyIllegal);
  if (turn !== match.turn) return stale;
  if (isTheirTurn) {
    const moved = { ...match, moves: match.moves + character, turn: turn + 1, since: now };
    if (!match.isBlitz || !isUser(by)) return next(moved);
    const left = dueAt(match) - Math.max(actedAt, match.since);
    // Too late. The deadline's own wake decides whether that was the player's fault.
    if (left < 0) return stale;
    return next({
      ...moved,
      banks: { ...match.banks, [colour]: left + incrementOf(match) * 1000 },
    });
  }
  const isDoubleClick =
    movesMade(match) > 0 && match.moves.endsWith(character) && now - match.since < DOUBLE_CLICK_MS;
  return isDoubleClick ? stale : refuse('match.notYourTurn');
}

/** "Resign" asks first, in private. */
export function stepToResign(
  game: BoardGame,
  match: Match,
  verb: Resigning,
  { by }: Context,
): Step<Match> {
  if (verb === 'resign-no') return stale;
  const colour = colourOf(match, by);
  if (!colour) return refuse('match.spectator', { command: game.kind });
  if (isOver(game, match)) return stale;
  const resigned = resign(match, colour);
  return verb === 'resign'
    ? privately((ui) => resignQuestion(match, colour, standingOf(game, resigned), ui))
    : next(resigned);
}

export function resign(match: Match, by: Colour): Match {
  const isVoid = !isAtStake(match, by) || undefined;
  return { ...match, forfeit: { by, how: 'resigned', isVoid } };
}

/** The computer never loses on time. */
export function runOutOfTime(match: Match, now: number, isUnchecked = false): Match {
  if (isUntimed(match)) return callOff(match, 'putAway');
  if (!isUser(playerToMove(match))) return { ...match, since: now };
  const by = colourToMove(match.moves);
  return { ...match, forfeit: { by, how: 'timeout', isUnchecked: isUnchecked || undefined } };
}

/** Ends a game so that it counts for nothing. */
export function callOff(
  match: Match,
  how: 'removed' | 'cancelled' | 'ruled' | 'putAway',
  by = colourToMove(match.moves),
): Match {
  return { ...match, forfeit: { by, how, isVoid: true } };
}

export function abandon(match: Match): Match | undefined {
  if (isUntimed(match) || !isUser(playerToMove(match))) return undefined;
  return { ...match, forfeit: { by: colourToMove(match.moves), how: 'timeout', isVoid: true } };
}

export function reminderOf(game: BoardGame, match: Match): Reminder | undefined {
  const player = playerToMove(match);
  if (match.level || !isUser(player) || isOver(game, match)) return undefined;
  return {
    player,
    turn: match.turn,
    at: match.since + reminderDelay(match),
    isSlow: match.isDaily === true,
    text: () =>
      text('match.reminder', {
        player: mention(player),
        game: text(game.words.title),
        opponent: seatName(match, opposite(colourToMove(match.moves))),
      }),
  };
}

function reminderDelay({ isDaily, isBlitz, turnSeconds }: Match): number {
  if (isDaily) return DAILY_REMINDER_MS;
  return (turnSeconds * 1000) / (isBlitz ? 3 : 2);
}
