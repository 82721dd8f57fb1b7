import type { ViewContext } from '../../play/game.ts';
import { commandButtonId } from '../../ui/button-id.ts';
import { lines, small } from '../../ui/markdown.ts';
import type { Button } from '../../ui/screen.ts';
import { type BoardView, resignButton } from '../two-player/match-view.ts';
import { isOver } from '../two-player/state.ts';
import { boardToPlayOn, columnButtons, drawBoard, movesLine } from './board-view.ts';
import { VALUE_NAMES } from './levels.ts';
import { notate } from './review/notation.ts';
import { positionAfter } from './rules.ts';
import { connect4BoardGame, type Match } from './state.ts';
import { movesAfterUndo } from './step.ts';

export function view(match: Match, ui: ViewContext): BoardView {
  const [position, isLive] = [positionAfter(match.moves), !isOver(connect4BoardGame, match)];
  return {
    board: isLive ? boardToPlayOn(position, ui) : drawBoard(position, ui.draw),
    advice: hintInWords(match, ui),
    history: lines(
      match.given !== undefined &&
        match.given > 0 &&
        small(ui.t('connect4.given', { n: match.given })),
      movesLine(match.moves, ui),
    ),
    buttons: isLive ? duringGame(match, ui) : [afterGame(match, ui)],
  };
}

function hintInWords({ hint }: Match, { t }: ViewContext): string | undefined {
  if (hint === 'wanted') return t('connect4.hint.wanted');
  if (!hint) return undefined;
  const { column, value, inMoves: n } = hint;
  if (n === undefined) return t(`connect4.hint.${VALUE_NAMES[value]}`, { column });
  return t(value > 0 ? 'connect4.hint.winsIn' : 'connect4.hint.losesIn', { column, n });
}

function duringGame(match: Match, ui: ViewContext): Button[][] {
  const { t, buttonId } = ui;
  const columns = columnButtons(
    positionAfter(match.moves),
    (column) => buttonId('drop', match.turn, column),
    ui,
    typeof match.hint === 'object' ? match.hint.column : undefined,
  );
  const help = match.level && [
    { id: buttonId('hint', match.turn), label: t('connect4.button.hint') },
    {
      id: buttonId('undo', match.turn),
      label: t('connect4.button.undo'),
      disabled: movesAfterUndo(match) === undefined,
    },
  ];
  // One row, which a phone breaks wherever that language's labels need it.
  return [...columns, [...(help ?? []), describeButton(ui), resignButton(ui), ui.moveDown]];
}

function afterGame(match: Match, ui: ViewContext): Button[] {
  // It carries the moves and the ending, so it outlives the stored game.
  const id = commandButtonId('connect4', 'review', ui.gameId, notate(match));
  return [
    ui.rematch,
    { id, label: ui.t('connect4.button.review'), style: 'primary' },
    describeButton(ui),
  ];
}

function describeButton({ t, buttonId }: ViewContext): Button {
  return { id: buttonId('describe'), label: t('connect4.button.describe') };
}
