import { lines } from '../../ui/markdown.ts';
import { listed, type Ui } from '../../ui/text.ts';
import { opposite } from '../two-player/colour.ts';
import { resultOf } from '../two-player/state.ts';
import { resultInWords, seatName } from '../two-player/words.ts';
import { COLUMN_NUMBERS, isFull, positionAfter } from './rules.ts';
import { connect4BoardGame, type Match } from './state.ts';

/** The position for a screen reader: sentences only, with the news first. */
export function describe(match: Match, { t, say }: Ui): string {
  const position = positionAfter(match.moves);
  const { last, toMove } = position;
  const result = resultOf(connect4BoardGame, match);
  const columns = COLUMN_NUMBERS.map((column) => {
    const chips = position.stacks[column - 1]?.map((colour) => t(`describe.chip.${colour}`));
    if (!chips?.length) return t('describe.emptyColumn', { column });
    return t(isFull(position, column) ? 'describe.fullColumn' : 'describe.column', {
      column,
      chips: listed(chips, 'commas'),
    });
  });
  const cells = position.winning
    .toSorted((a, b) => a.column - b.column || a.row - b.row)
    .map(({ column, row }) => t('describe.cell', { column, row }));
  return lines(
    t('describe.players', { red: seatName(match, 'red'), black: seatName(match, 'black') }),
    result
      ? say(resultInWords(connect4BoardGame, match, result, seatName))
      : t('describe.turn', { colour: toMove }),
    last &&
      t('describe.lastMove', { colour: opposite(toMove), column: last.column, row: last.row }),
    cells.length > 0 && t('describe.winning', { cells: listed(cells, 'commas') }),
    t('describe.columns'),
    ...columns,
  );
}
