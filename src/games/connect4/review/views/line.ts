import { lines, small } from '../../../../ui/markdown.ts';
import type { Button, Screen } from '../../../../ui/screen.ts';
import { listed, type MessageKey, type Text, text, type Ui } from '../../../../ui/text.ts';
import { colourToMove } from '../../../two-player/colour.ts';
import { drawBoard } from '../../board-view.ts';
import { positionAfter } from '../../rules.ts';
import type { Line } from '../analysis.ts';
import { newThreats, threats } from '../reasons/threats.ts';
import { cellInWords } from '../words.ts';
import { button, framed, type Page, type ReviewedGame, seat } from './parts.ts';

export function lineButton(game: ReviewedGame, page: Page, ui: Ui): Button {
  return { ...button(game, 'review.line.title', ui, 'line', page, 0), style: 'primary' };
}

/** The board after the first `step` moves of a line. It is text, which changes at once. */
export function linePage(game: ReviewedGame, page: Page, line: Line, step: number, ui: Ui): Screen {
  const { t } = ui;
  const steps = line.columns.length;
  const moves = line.from + line.columns.slice(0, step);
  // Two of these can lead to the same step, and Discord refuses two buttons with one id.
  const to = (label: MessageKey, there: number, tag: string): Button => ({
    ...button(game, label, ui, 'line', page, there, tag),
    disabled: there === step,
  });
  return framed(
    lines(
      `### ${t('review.line.title')}`,
      small(
        t(game.moves.startsWith(moves) ? 'review.line.played' : 'review.line.imagined', {
          step,
          steps,
        }),
      ),
    ),
    drawBoard(positionAfter(moves), ui.draw),
    step === 0
      ? t('review.toMove', { player: seat(game, colourToMove(moves), ui) })
      : lastMoveInWords(game, moves, ui),
    [
      to('button.previous', Math.max(0, step - 1), 'p'),
      { ...to('button.next', Math.min(steps, step + 1), 'n'), style: 'primary' },
      to('analyse.step.last', steps, 'l'),
    ],
    [button(game, 'review.button.back', ui, 'why', page), to('analyse.step.first', 0, 'f')],
  );
}

function lastMoveInWords(game: ReviewedGame, moves: string, ui: Ui): string {
  const [earlier, column] = [moves.slice(0, -1), Number(moves.at(-1))];
  const player = seat(game, colourToMove(earlier), ui);
  const move = text('review.line.move', { move: moves.length, player, column });
  return lines(...[move, ...effectsOf(earlier, column)].map(ui.say));
}

function effectsOf(earlier: string, column: number): Text[] {
  if (positionAfter(earlier + column).winning.length > 0) return [text('review.line.four')];
  const blocks = threats(positionAfter(earlier)).some((cell) => cell.column === column);
  const made = newThreats(earlier, column).map(cellInWords);
  return [
    ...(blocks ? [text('review.line.blocks')] : []),
    ...(made.length > 0 ? [text('review.line.threatens', { cells: listed(made, 'and') })] : []),
  ];
}
