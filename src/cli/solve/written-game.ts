// A line of `solve`'s input, and what the terminal says of a bad one.

import { tidy } from '../../base/tidy.ts';
import { readColumns, type WritingFault } from '../../games/connect4/analysis/read-moves.ts';

export const FORM = 'Write the columns played, 1 to 7, with nothing between them, like 4453';

const MOVES_HEADING = /^(moves|positions?|pos|sequence)$/i;

/** The columns that a line names, not yet checked against the rules. Throws if it is unclear. */
export function movesIn(line: string): string {
  const { moves, fault } = readColumns(line);
  if (fault) throw new Error(`${inWords(fault)}. ${FORM}`);
  return moves;
}

function inWords(fault: WritingFault): string {
  switch (fault.cause) {
    case 'shortened':
      return 'some moves are left out';
    case 'unclear':
      return 'it is unclear which numbers are the moves';
    case 'notFirst':
      return 'the moves must come first';
    case 'wrongRow':
      return `move ${fault.move} cannot land on ${fault.cell}`;
  }
}

/** Whether this is a table's header whose column of moves is not its first. */
export function namesMovesLater(line: string): boolean {
  const cells = tidy(line).split(/[,;\t]/);
  const [first, ...others] = cells.map((cell) =>
    MOVES_HEADING.test(cell.replaceAll('"', '').trim()),
  );
  return !/[\d#]/.test(line) && !first && others.includes(true);
}
