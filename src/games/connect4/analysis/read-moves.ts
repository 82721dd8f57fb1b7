// The ways in which people write a game of Connect Four on one line.

import { tidy } from '../../../base/tidy.ts';
import { type Text, text } from '../../../ui/text.ts';
import { type Illegality, IllegalMove, positionAfter } from '../rules.ts';

export type WritingFault =
  | { readonly cause: 'shortened' | 'unclear' | 'notFirst' }
  | { readonly cause: 'wrongRow'; readonly move: number; readonly cell: string };

export type Fault = WritingFault | Illegality;

type Reading<Why> =
  | { readonly moves: string; readonly fault?: undefined }
  | { readonly moves?: undefined; readonly fault: Why };

/** A blank line, a spreadsheet's empty row or a comment. */
const NO_GAME = /^([\s,;"]*$|#)/;
const ADDRESS = /^\S*[?&](?:pos|moves)=(\d+)(?:[&#>\s]|$)/;
/** As our own board prints it, with or without its markdown. */
const LABEL = /^[-#*_"\s]*moves\W*?:[*\s]*/i;
/** A negative number is a solver's score, so it keeps its sign. */
const WORD = /(?<=[\s,;"])-\d+|[\p{L}\d.]+/gu;
/** The first word or cell of a line, which a spreadsheet may have put in quotes. */
const FIRST_CELL = /^"?([^\s,;#"]*)/;

const SHORTENED = /…|\.\.\./;
const COLUMNS = /^[1-7]+$/;
const BEST_SCORE = 21;
const LONGEST_ROW_NUMBER = 3;
/** In words joined by spaces: a run or a list of columns, a label, or cells and nothing else. */
const LATER_GAME = /(^| )([1-7]{3,}|[1-7]( [1-7]){2,}|(moves|pos) [1-7]+)( |$)|^([a-g]\d? ?){2,}$/i;

/** The legal game that a line names, which may be over. A blank line names the empty board. */
export function readMoves(written: string): Reading<Fault> {
  const reading = readColumns(written);
  try {
    positionAfter(reading.moves ?? '');
    return reading;
  } catch (error) {
    if (error instanceof IllegalMove) return { fault: error.fault };
    throw error;
  }
}

export function faultInWords(fault: Fault): Text {
  switch (fault.cause) {
    case 'wrongRow':
      return text('analyse.bad.wrongRow', { move: fault.move, cell: fault.cell });
    case 'fullColumn':
      return text('analyse.bad.fullColumn', { move: fault.move, column: fault.column });
    case 'notColumn':
      return text('analyse.bad.notColumn', { move: fault.move });
    case 'afterWin':
      return text('analyse.bad.afterWin', { move: fault.move });
    default:
      return text(`analyse.bad.${fault.cause}`);
  }
}

/** The columns that a line names, not yet checked against the rules. */
export function readColumns(written: string): Reading<WritingFault> {
  const line = tidy(written);
  if (NO_GAME.test(line)) return { moves: '' };
  const linked = ADDRESS.exec(line)?.[1];
  if (linked) return { moves: linked };

  const game = line.replace(LABEL, '');
  const bare = game.replace(/#.*/, '');
  const words = bare.match(WORD) ?? [];
  // Two bare digits may be a move and its score.
  const isList = words.length > (game === line ? 2 : 0) && words.every((word) => /^\d$/.test(word));
  const cells = words.map((word) => word.replace(/^\d+\./, '').toLowerCase()).join('');
  const isLettered = /^([a-g]\d?)+$/.test(cells);
  if ((isList || isLettered) && SHORTENED.test(bare)) return { fault: { cause: 'shortened' } };
  if (isLettered) return columnsOf(cells);
  if (isList && isEvenlySpaced(bare)) return { moves: words.join('') };
  if (isList || hasMoreMoves(words)) return { fault: { cause: 'unclear' } };
  const moves = FIRST_CELL.exec(game)?.[1];
  return moves ? { moves } : { fault: { cause: 'notFirst' } };
}

/** In `1) 4 4 5 3` and `4 4 5 3,2`, the digit that is set apart differently is no move. */
function isEvenlySpaced(list: string): boolean {
  const gaps = list.split(/\d/).slice(1, -1);
  return new Set(gaps.map((gap) => gap.replace(/[ \u00a0]/g, ''))).size <= 1;
}

/** Whether the first word is only a part of the moves, as in `44 53`, or the number of their row. */
function hasMoreMoves([first = '', ...rest]: readonly string[]): boolean {
  if (!/^\d+$/.test(first)) return false;
  const [second = '', third = ''] = rest;
  const isScore = second.length < first.length && Number(second) <= BEST_SCORE;
  if (COLUMNS.test(second) && (!isScore || COLUMNS.test(third))) return true;
  return first.length <= LONGEST_ROW_NUMBER && LATER_GAME.test(rest.join(' '));
}

/** Columns a to g, each perhaps with the row that its chip lands in. */
function columnsOf(cells: string): Reading<WritingFault> {
  let moves = '';
  for (const [cell, letter = '', row] of cells.matchAll(/([a-g])(\d)?/g)) {
    if (moves.length > 42) break;
    const column = String('abcdefg'.indexOf(letter) + 1);
    if (row && Number(row) !== moves.split(column).length) {
      return { fault: { cause: 'wrongRow', move: moves.length + 1, cell } };
    }
    moves += column;
  }
  return { moves };
}
