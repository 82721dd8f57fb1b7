import { commandButtonId } from '../../../../ui/button-id.ts';
import { lines } from '../../../../ui/markdown.ts';
import { accents, type Button, type Screen } from '../../../../ui/screen.ts';
import type { Ui } from '../../../../ui/text.ts';
import { boardToPlayOn, columnButtons, drawBoard } from '../../board-view.ts';
import { VALUE_NAMES } from '../../levels.ts';
import { positionAfter } from '../../rules.ts';
import {
  type ColumnValues,
  type Explanation,
  isCostly,
  type Mistake,
  moverOf,
  movesBefore,
} from '../analysis.ts';
import { columnsInWords, costInWords, reasonInWords } from '../words.ts';
import { lineButton } from './line.ts';
import {
  analyseBefore,
  button,
  type Drawing,
  framed,
  pageOf,
  picture,
  played,
  playFromButton,
  type ReviewedGame,
  seat,
  tryOrTell,
} from './parts.ts';

/** What was played, and nothing of what was better. */
export function mistakePage(
  game: ReviewedGame,
  mistake: Mistake,
  drawing: Drawing,
  ui: Ui,
): Screen {
  return framed(
    mistakeHeading(game, mistake, ui),
    picture(drawing, ui),
    [
      ...tryOrTell(game, mistake, ui),
      playFromButton(game, mistake, ui),
      analyseBefore(game, mistake.move, ui),
    ],
    pageTurners(game, mistake, ui),
  );
}

export function whyPage(
  game: ReviewedGame,
  mistake: Mistake,
  { reason, line, values, drawing }: Explanation & { values: ColumnValues; drawing: Drawing },
  ui: Ui,
): Screen {
  const { say } = ui;
  const cost = costInWords(game.moves, mistake);
  return framed(
    mistakeHeading(game, mistake, ui),
    picture(drawing, ui),
    lines(
      `**${say(reasonInWords(mistake, reason, game.names))}**`,
      cost && say(cost),
      ...columnsInWords(values).map(say),
    ),
    [
      ...(line ? [lineButton(game, pageOf(game, mistake), ui)] : []),
      playFromButton(game, mistake, ui),
      analyseBefore(game, mistake.move, ui),
    ],
    pageTurners(game, mistake, ui),
  );
}

/** The position before a mistake, to look for a better move in, with the latest guess. */
export function tryAgainPage(
  game: ReviewedGame,
  mistake: Mistake,
  values: ColumnValues,
  guess: { readonly column: number; readonly isBetter: boolean } | undefined,
  ui: Ui,
): Screen {
  const { t } = ui;
  const page = pageOf(game, mistake);
  const before = movesBefore(game.moves, mistake);
  const { column, isBetter: isFound = false } = guess ?? {};
  const value = column === undefined ? null : (values[column - 1] ?? null);
  const position = positionAfter(isFound ? before + column : before);
  let advice = t(page === 'story' ? 'review.try.longest' : 'review.try.prompt');
  if (column !== undefined && value !== null) {
    const wrong = isCostly(mistake) ? VALUE_NAMES[value] : 'other';
    advice = isFound
      ? t('review.try.found', { column })
      : t('review.try.missed', { column, result: wrong });
  }
  const columns = columnButtons(
    position,
    (next) => commandButtonId('connect4', 'try', game.gameId, game.notation, page, next),
    ui,
  );
  return {
    accent: isFound ? accents.won : accents.live,
    blocks: [
      lines(
        `### ${t('review.try.title', { move: mistake.move })}`,
        t('review.toMove', { player: seat(game, moverOf(mistake), ui) }),
      ),
      advice,
      ...(isFound ? [drawBoard(position, ui.draw)] : [boardToPlayOn(position, ui), ...columns]),
      [
        button(game, 'review.button.back', ui, 'page', page),
        button(game, 'review.button.why', ui, 'why', page),
        playFromButton(game, mistake, ui),
      ],
    ],
  };
}

function mistakeHeading(game: ReviewedGame, mistake: Mistake, ui: Ui): string {
  const [page, pages] = [pageOf(game, mistake), game.review.mistakes.length];
  return lines(`### ${ui.t('review.mistakeTitle', { page, pages })}`, played(game, mistake, ui));
}

function pageTurners(game: ReviewedGame, mistake: Mistake, ui: Ui): Button[] {
  const page = Number(pageOf(game, mistake));
  const disabled = page === game.review.mistakes.length;
  const toNext = { ...button(game, 'button.next', ui, 'page', page + 1), disabled };
  const toSummary = button(game, 'review.button.summary', ui, 'page', 0);
  return page === 1
    ? [toSummary, toNext]
    : [button(game, 'button.previous', ui, 'page', page - 1), toNext, toSummary];
}
