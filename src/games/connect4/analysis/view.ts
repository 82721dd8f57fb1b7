import { commandButtonId } from '../../../ui/button-id.ts';
import { lines } from '../../../ui/markdown.ts';
import { accents, type Button, type Screen } from '../../../ui/screen.ts';
import { text, type Ui } from '../../../ui/text.ts';
import type { Colour } from '../../two-player/colour.ts';
import { columnButtons, drawBoard, movesLine } from '../board-view.ts';
import { type Position, positionAfter } from '../rules.ts';
import { chipSprite, shapeSprite } from '../sprites.ts';
import { type ColumnResults, type Result, resultInWords } from './results.ts';

/** A position under study. Its buttons carry all of this, so nothing is stored. */
export interface Study {
  readonly moves: string;
  /** The game that was asked about. After a side line, Back leads to it and Next follows it again. */
  readonly game: string;
}

export function analyseButton(study: Study, { t }: Ui): Button {
  return { id: idOf('open', study), label: t('analyse.button.open') };
}

/** A finished game has no results. */
export function analysisView({ moves, game }: Study, results: ColumnResults, ui: Ui): Screen {
  const { t } = ui;
  const position = positionAfter(moves);
  const isOver = position.outcome !== undefined;
  const to = (verb: string, there: string): string => idOf(verb, { moves: there, game });
  const steps: Button[] = [
    { id: to('back', moves.slice(0, -1)), label: t('button.back'), disabled: moves === '' },
    {
      id: to('next', game.slice(0, moves.length + 1)),
      label: t('button.next'),
      disabled: moves === game || !game.startsWith(moves),
    },
    { id: to('from', moves), label: t('review.button.playFrom'), disabled: isOver },
  ];
  return {
    accent: isOver ? accents.over : accents.live,
    blocks: [
      lines(`### ${t('analyse.title')}`, movesLine(moves, ui), `**${status(position, ui)}**`),
      drawBoard(position, ui.draw),
      resultLines(results, ui),
      ...(isOver ? [] : columnButtons(position, (column) => to('drop', moves + column), ui)),
      steps,
    ],
  };
}

/** With two whole games and a verb of four letters, it just fits Discord's 100 characters. */
function idOf(verb: string, { moves, game }: Study): string {
  return commandButtonId('analyse', verb, moves, game);
}

function status({ outcome, toMove }: Position, { t, say, draw }: Ui): string {
  const seat = (colour: Colour): string =>
    `${draw(chipSprite(colour))} ${say(text(`review.unnamed.${colour}`))}`;
  if (!outcome) return t('review.toMove', { player: seat(toMove) });
  return outcome === 'tie' ? t('connect4.tied') : t('connect4.won', { winner: seat(outcome) });
}

/** A line for every column, so that no button moves. The best are bold. */
function resultLines(results: ColumnResults, { t, draw }: Ui): string {
  const best = Math.max(...results.flatMap((result) => (result ? worthOf(result) : [])));
  return lines(
    ...results.map((result, at) => {
      const column = at + 1;
      const line = t('analyse.column', {
        column,
        result: result ? resultInWords(result) : text('analyse.full'),
      });
      return `${draw(shapeSprite(column))} ${result && worthOf(result) === best ? `**${line}**` : line}`;
    }),
  );
}

/** A quick win is best, and a quick loss worst. */
function worthOf({ value, inMoves }: Result): number {
  return value === 0 ? 0 : value / inMoves;
}
