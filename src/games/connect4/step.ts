import { type Context, next, privately, refuse, type Step, stale } from '../../play/game.ts';
import { wholeNumber } from '../../ui/button-id.ts';
import { isUser } from '../../ui/person.ts';
import { note } from '../../ui/screen.ts';
import { makeMove } from '../two-player/match.ts';
import { colourOf, isOver, playerToMove } from '../two-player/state.ts';
import { describe } from './describe.ts';
import type { Hint } from './levels.ts';
import { COLUMNS, isFull, positionAfter } from './rules.ts';
import { connect4BoardGame, type Match } from './state.ts';

/** A reply any sooner would turn the second half of a double click into a second move. */
const REPLY_PAUSE_MS = 450;

export type Action =
  | { readonly type: 'drop'; readonly turn: number; readonly column: number }
  | { readonly type: 'hint' | 'undo'; readonly turn: number }
  | { readonly type: 'describe' }
  /** Only the engine sends this. No button does. */
  | { readonly type: 'hint-found'; readonly turn: number; readonly hint: Hint };

export function parseAction([type, turnWord, columnWord]: readonly string[]): Action | undefined {
  if (type === 'describe') return { type };
  const [turn, column] = [wholeNumber(turnWord), wholeNumber(columnWord, 1, COLUMNS)];
  if (turn === undefined) return undefined;
  if (type === 'hint' || type === 'undo') return { type, turn };
  return type === 'drop' && column ? { type, turn, column } : undefined;
}

export function step(match: Match, action: Action, context: Context): Step<Match> {
  switch (action.type) {
    case 'drop': {
      const { turn, column } = action;
      const whyIllegal = isFull(positionAfter(match.moves), column)
        ? 'connect4.columnFull'
        : undefined;
      const move = { turn, character: `${column}`, whyIllegal } as const;
      return makeMove(connect4BoardGame, { ...match, hint: undefined }, move, context);
    }
    case 'describe':
      return privately((ui) => note(describe(match, ui)));
    case 'hint-found': {
      const isWanted =
        action.turn === match.turn && match.hint === 'wanted' && !isOver(connect4BoardGame, match);
      return isWanted ? next({ ...match, hint: action.hint }) : stale;
    }
    default:
      return help(match, action.type, action.turn, context);
  }
}

function help(
  match: Match,
  type: 'hint' | 'undo',
  turn: number,
  { by, now }: Context,
): Step<Match> {
  if (!colourOf(match, by)) return refuse('match.spectator', { command: connect4BoardGame.kind });
  if (!match.level) return refuse('connect4.noHelp');
  if (isOver(connect4BoardGame, match) || turn !== match.turn) return stale;
  if (type === 'hint') {
    if (playerToMove(match).id !== by.id) return refuse('match.notYourTurn');
    return match.hint ? stale : next({ ...match, hint: 'wanted', isAssisted: true });
  }
  const moves = movesAfterUndo(match);
  if (moves === undefined) return refuse('connect4.nothingToUndo');
  return next({ ...match, moves, turn: turn + 1, since: now, hint: undefined, isAssisted: true });
}

/** Takes back the person's last move, and the computer's reply if it has come. */
export function movesAfterUndo(match: Match): string | undefined {
  const length = match.moves.length - (isUser(playerToMove(match)) ? 2 : 1);
  return length < (match.given ?? 0) ? undefined : match.moves.slice(0, length);
}

/** The engine owes the computer's move, or a hint. */
export function thinksAt(match: Match): number | undefined {
  if (!match.level || isOver(connect4BoardGame, match)) return undefined;
  if (!isUser(playerToMove(match))) return match.since + REPLY_PAUSE_MS;
  return match.hint === 'wanted' ? 0 : undefined;
}
