import { lines, small } from '../../ui/markdown.ts';
import type { Button, Sprite } from '../../ui/screen.ts';
import type { Ui } from '../../ui/text.ts';
import { COLUMN_NUMBERS, isFull, type Position, ROWS } from './rules.ts';
import { cellSprite, columnSprite, shapeSprite } from './sprites.ts';

/** The column numbers, then the cells from the top down. */
export function spriteRows(position: Position): Sprite[][] {
  const rows = [COLUMN_NUMBERS.map(columnSprite)];
  for (let row = ROWS; row >= 1; row--) {
    rows.push(COLUMN_NUMBERS.map((column) => cellSprite(position, { column, row })));
  }
  return rows;
}

/** Plain lines with no spaces, so that the cells join. Headings are larger, but cut it into strips. */
export function drawBoard(position: Position, draw: (sprite: Sprite) => string): string {
  return spriteRows(position)
    .map((row) => row.map(draw).join(''))
    .join('\n');
}

/** The line under the board keeps the buttons from seeming to belong to the columns above them. */
export function boardToPlayOn(position: Position, { t, draw }: Ui): string {
  return lines(drawBoard(position, draw), small(t('connect4.pickColumn')));
}

/**
 * A row holds five buttons at most, so they cannot lie under their columns. Each has the shape of
 * its column's head, and is grey so that it does not look like more of the board.
 */
export function columnButtons(
  position: Position,
  idOf: (column: number) => string,
  { draw }: Ui,
  hinted?: number,
): Button[][] {
  const columns = COLUMN_NUMBERS.map(
    (column): Button => ({
      id: idOf(column),
      label: `${column}`,
      emoji: draw(shapeSprite(column)),
      style: column === hinted ? 'success' : 'secondary',
      disabled: isFull(position, column),
    }),
  );
  return [columns.slice(0, 4), columns.slice(4)];
}

export function movesLine(moves: string, { t }: Ui): string {
  return small(
    moves ? t('connect4.moves', { moves: moves.split('').join(' ') }) : t('connect4.noMoves'),
  );
}
