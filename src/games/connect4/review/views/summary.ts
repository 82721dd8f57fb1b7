// A review asks before it tells: no page gives a better move away until its reader asks for that.

import { lines, small } from '../../../../ui/markdown.ts';
import type { Block, Picture, Screen } from '../../../../ui/screen.ts';
import type { Phrase, Text, Ui } from '../../../../ui/text.ts';
import { positionAfter } from '../../rules.ts';
import type { Mistake } from '../analysis.ts';
import { accuracyInWords, outcomeInWords, replayInWords, turningPointInWords } from '../words.ts';
import {
  analyseBefore,
  button,
  type Drawing,
  framed,
  pageOf,
  picture,
  played,
  type ReviewedGame,
  seat,
  tryOrTell,
} from './parts.ts';
import { storyButtons } from './story.ts';

/** What the summary opens with. */
export interface Lesson {
  readonly blocks: readonly Block[];
  /** The move that **Analyse** opens before. */
  readonly move: number;
}

/** A move to try again. `isOwn` says that the reader played it. */
export function lessonToTry(
  game: ReviewedGame,
  mistake: Mistake,
  drawing: Drawing,
  isOwn: boolean,
  ui: Ui,
): Lesson {
  const { move } = mistake;
  const isStory = pageOf(game, mistake) === 'story';
  const blocks = [
    lines(
      `**${ui.t(isOwn ? 'review.ownLesson' : 'review.lesson', { move })}**`,
      played(game, mistake, ui),
      isStory && ui.t('review.story.shortened'),
    ),
    picture(drawing, ui),
    [...tryOrTell(game, mistake, ui), ...(isStory ? [] : storyButtons(game, ui))],
  ];
  return { blocks, move };
}

/** The replay shows how a mistake was punished, so with a lesson it waits behind a button. */
export function summaryPage(
  game: ReviewedGame,
  lesson: Lesson | undefined,
  mayShare: boolean,
  ui: Ui,
): Screen {
  const top = [heading(game, ui.t('review.title'), ui), figures(game, ui)];
  const share = mayShare ? [button(game, 'review.button.share', ui, 'share')] : [];
  const analyse = analyseBefore(game, lesson?.move ?? game.moves.length, ui);
  if (!lesson) return framed(...top, replay(game, ui), [analyse, ...share]);
  const hasMistakes = game.review.mistakes.length > 0;
  return framed(...top, ...lesson.blocks, [
    ...(hasMistakes ? [button(game, 'review.button.mistakes', ui, 'page', 1)] : []),
    button(game, 'review.button.replay', ui, 'replay'),
    analyse,
    ...share,
  ]);
}

export function replayPage(game: ReviewedGame, ui: Ui): Screen {
  return framed(heading(game, ui.t('review.button.replay'), ui), replay(game, ui), [
    button(game, 'review.button.summary', ui, 'page', 0),
  ]);
}

/** The other player may not have tried yet, so the answer to a move is hidden until tapped. */
export function sharedSummary(
  game: ReviewedGame,
  player: Phrase,
  { move, answer }: { readonly move?: number; readonly answer: readonly Text[] },
  ui: Ui,
): Screen {
  const { t, say } = ui;
  const told = lines(...answer.map(say));
  return framed(
    heading(game, t('review.sharedTitle', { player }), ui),
    figures(game, ui),
    move ? lines(`**${t('review.lesson', { move })}**`, t('review.answer'), `||${told}||`) : told,
    replay(game, ui),
  );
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
  // Where a game ended early, its heading has said who stood better.
  const hasCourse = review.turningPoint ?? positionAfter(moves).outcome;
  const course = hasCourse ? [turningPointInWords(moves, review, names)] : [];
  return lines(...[...course, ...accuracies].map(ui.say));
}

function replay({ moves, review }: ReviewedGame, { say }: Ui): Picture {
  return { fileName: 'replay.gif', data: review.gif, altText: say(replayInWords(moves)) };
}
