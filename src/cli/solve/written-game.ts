// The ways in which people write a game of Connect Four on one line.

import { tidy } from '../../base/text-input.ts';

export const FORM = 'Write the columns played, 1 to 7, with nothing between them, like 4453';

/** A blank line, a spreadsheet's empty row or a comment. */
const NO_GAME = /^([\s,;"]*$|#)/;
const ADDRESS = /^\S*[?&]pos=(\d+)(?:[&#>\s]|$)/;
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
const MOVES_HEADING = /^(moves|positions?|pos|sequence)$/i;

/** The columns that a line names, not yet checked against the rules. Throws if it is unclear. */
export function movesIn(written: string): string | undefined {
  const line = tidy(written);
  if (NO_GAME.test(line)) return undefined;
  const linked = ADDRESS.exec(line)?.[1];
  if (linked) return linked;

  const game = line.replace(LABEL, '');
  const bare = game.replace(/#.*/, '');
  const words = bare.match(WORD) ?? [];
  // Two bare digits may be a move and its score.
  const isList = words.length > (game === line ? 2 : 0) && words.every((word) => /^\d$/.test(word));
  const cells = words.map((word) => word.replace(/^\d+\./, '').toLowerCase()).join('');
  const isLettered = /^([a-g]\d?)+$/.test(cells);
  if ((isList || isLettered) && SHORTENED.test(bare)) {
    throw new Error(`some moves are left out. ${FORM}`);
  }
  if (isLettered) return columnsOf(cells);
  if (isList && isEvenlySpaced(bare)) return words.join('');
  if (isList || hasMoreMoves(words)) {
    throw new Error(`it is unclear which numbers are the moves. ${FORM}`);
  }
  const moves = FIRST_CELL.exec(game)?.[1];
  if (!moves) throw new Error(`the moves must come first. ${FORM}`);
  return moves;
}

/** Whether this is a table's header whose column of moves is not its first. */
export function namesMovesLater(line: string): boolean {
  const cells = tidy(line).split(/[,;\t]/);
  const [first, ...others] = cells.map((cell) =>
    MOVES_HEADING.test(cell.replaceAll('"', '').trim()),
  );
  return !/[\d#]/.test(line) && !first && others.includes(true);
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
function columnsOf(cells: string): string {
  let moves = '';
  for (const [cell, letter = '', row] of cells.matchAll(/([a-g])(\d)?/g)) {
    if (moves.length > 42) break;
    const column = String('abcdefg'.indexOf(letter) + 1);
    if (row && Number(row) !== moves.split(column).length) {
      throw new Error(`move ${moves.length + 1} cannot land on ${cell}. ${FORM}`);
    }
    moves += column;
  }
  return moves;
}
