// A review asks before it tells: no page gives a better move away until its reader asks for that.

import { commandButtonId } from '../../../ui/button-id.ts';
import { lines, small } from '../../../ui/markdown.ts';
import { accents, type Block, type Button, type Picture, type Screen } from '../../../ui/screen.ts';
import type { MessageKey, Phrase, Ui } from '../../../ui/text.ts';
import type { Colour } from '../../two-player/colour.ts';
import { analyseButton } from '../analysis/view.ts';
import { boardToPlayOn, columnButtons, drawBoard } from '../board-view.ts';
import { VALUE_NAMES } from '../levels.ts';
import { type Cell, positionAfter } from '../rules.ts';
import { chipSprite } from '../sprites.ts';
import {
  type ColumnValues,
  isCostly,
  type Mistake,
  moverOf,
  movesBefore,
  movesThrough,
  type Review,
} from './analysis.ts';
import type { NotatedGame } from './notation.ts';
import {
  accuracyInWords,
  columnsInWords,
  costInWords,
  type Names,
  outcomeInWords,
  pictureInWords,
  reasonInWords,
  replayInWords,
  turningPointInWords,
} from './words.ts';

export interface ReviewedGame extends NotatedGame {
  readonly gameId: string;
  /** The game as buttons carry it. */
  readonly notation: string;
  readonly names: Names;
  readonly review: Review;
}

/** A mistake, with a picture of the board just after it. */
export interface DrawnMistake {
  readonly mistake: Mistake;
  readonly marks: readonly Cell[];
  readonly gif: Uint8Array;
}

/** The replay shows how a mistake was punished, so with a lesson to try it waits behind a button. */
export function summaryPage(
  game: ReviewedGame,
  lesson: DrawnMistake | undefined,
  mayShare: boolean,
  ui: Ui,
): Screen {
  const { t } = ui;
  const top = [heading(game, t('review.title'), ui), figures(game, ui)];
  const share = mayShare ? [button(game, 'review.button.share', ui, 'share')] : [];
  const analyse = analyseBefore(game, lesson?.mistake.move ?? game.moves.length, ui);
  if (!lesson) return framed(...top, replay(game, ui), [analyse, ...share]);
  const { mistake } = lesson;
  return framed(
    ...top,
    lines(`**${t('review.lesson', { move: mistake.move })}**`, played(game, mistake, ui)),
    picture(game, lesson, ui),
    tryOrTell(game, mistake, ui),
    [
      button(game, 'review.button.mistakes', ui, 'page', 1),
      button(game, 'review.button.replay', ui, 'replay'),
      analyse,
      ...share,
    ],
  );
}

export function replayPage(game: ReviewedGame, ui: Ui): Screen {
  return framed(heading(game, ui.t('review.button.replay'), ui), replay(game, ui), [
    button(game, 'review.button.summary', ui, 'page', 0),
  ]);
}

/** The other player may not have tried yet, so the answers are hidden until tapped. */
export function sharedSummary(game: ReviewedGame, player: Phrase, ui: Ui): Screen {
  const { t, say } = ui;
  const { moves, names, review } = game;
  const { turningPoint, lesson } = review;
  const cost = turningPoint && costInWords(moves, turningPoint);
  return framed(
    heading(game, t('review.sharedTitle', { player }), ui),
    figures(game, ui),
    lesson
      ? lines(
          `**${t('review.lesson', { move: lesson.move })}**`,
          t('review.answer'),
          `||${lines(say(reasonInWords(moves, lesson, names)), cost && say(cost))}||`,
        )
      : '',
    replay(game, ui),
  );
}

/** What was played, and nothing of what was better. */
export function mistakePage(game: ReviewedGame, drawn: DrawnMistake, ui: Ui): Screen {
  const { mistake } = drawn;
  return framed(
    mistakeHeading(game, mistake, ui),
    picture(game, drawn, ui),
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
  drawn: DrawnMistake,
  values: ColumnValues,
  ui: Ui,
): Screen {
  const { say } = ui;
  const { mistake } = drawn;
  const cost = costInWords(game.moves, mistake);
  return framed(
    mistakeHeading(game, mistake, ui),
    picture(game, drawn, ui),
    lines(
      `**${say(reasonInWords(game.moves, mistake, game.names))}**`,
      cost && say(cost),
      ...columnsInWords(values).map(say),
    ),
    [playFromButton(game, mistake, ui), analyseBefore(game, mistake.move, ui)],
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
  let advice = t('review.try.prompt');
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

function framed(...blocks: Block[]): Screen {
  return { accent: accents.live, blocks };
}

function heading(game: ReviewedGame, title: string, { t, say }: Ui): string {
  return lines(
    `### ${title}`,
    outcomeInWords(game, game.review, game.names).map(say).join(' '),
    game.given > 0 && small(t('review.startedAt', { move: game.given + 1 })),
  );
}

function figures(game: ReviewedGame, ui: Ui): string {
  const { moves, review, names } = game;
  const accuracies = (['red', 'black'] as const).flatMap(
    (colour) => accuracyInWords(game, review, colour, seat(game, colour, ui)) ?? [],
  );
  return lines(...[turningPointInWords(moves, review, names), ...accuracies].map(ui.say));
}

function replay({ moves, review }: ReviewedGame, { say }: Ui): Picture {
  return { fileName: 'replay.gif', data: review.gif, altText: say(replayInWords(moves)) };
}

function mistakeHeading(game: ReviewedGame, mistake: Mistake, ui: Ui): string {
  const [page, pages] = [pageOf(game, mistake), game.review.mistakes.length];
  return lines(`### ${ui.t('review.mistakeTitle', { page, pages })}`, played(game, mistake, ui));
}

function played(game: ReviewedGame, mistake: Mistake, ui: Ui): string {
  const { move } = mistake;
  const player = seat(game, moverOf(mistake), ui);
  return ui.t('review.played', { player, move, column: game.moves.charAt(move - 1) });
}

function picture({ moves }: ReviewedGame, { mistake, marks, gif }: DrawnMistake, ui: Ui): Picture {
  return {
    fileName: `move-${mistake.move}${marks.length > 0 ? '-marked' : ''}.gif`,
    data: gif,
    altText: pictureInWords(moves, mistake, marks).map(ui.say).join(' '),
    fallback: drawBoard(positionAfter(movesThrough(moves, mistake)), ui.draw),
  };
}

function tryOrTell(game: ReviewedGame, mistake: Mistake, ui: Ui): Button[] {
  const page = pageOf(game, mistake);
  return [
    { ...button(game, 'button.tryAgain', ui, 'try', page), style: 'primary' },
    button(game, 'review.button.why', ui, 'why', page),
  ];
}

function playFromButton(game: ReviewedGame, mistake: Mistake, ui: Ui): Button {
  return button(game, 'review.button.playFrom', ui, 'from', pageOf(game, mistake));
}

/** From there, Back and Next reach every other move of the game. */
function analyseBefore({ moves }: ReviewedGame, move: number, ui: Ui): Button {
  return analyseButton({ moves: moves.slice(0, move - 1), game: moves }, ui);
}

function pageTurners(game: ReviewedGame, mistake: Mistake, ui: Ui): Button[] {
  const page = pageOf(game, mistake);
  const disabled = page === game.review.mistakes.length;
  const toNext = { ...button(game, 'button.next', ui, 'page', page + 1), disabled };
  const toSummary = button(game, 'review.button.summary', ui, 'page', 0);
  return page === 1
    ? [toSummary, toNext]
    : [button(game, 'button.previous', ui, 'page', page - 1), toNext, toSummary];
}

function pageOf({ review }: ReviewedGame, { move }: Mistake): number {
  return review.mistakes.findIndex((mistake) => mistake.move === move) + 1;
}

function seat({ names }: ReviewedGame, colour: Colour, { draw, say }: Ui): string {
  return `${draw(chipSprite(colour))} ${say(names[colour])}`;
}

function button(
  { gameId, notation }: ReviewedGame,
  label: MessageKey,
  { t }: Ui,
  verb: string,
  ...page: number[]
): Button {
  return { id: commandButtonId('connect4', verb, gameId, notation, ...page), label: t(label) };
}
