// What the pages of a review have in common.

import { commandButtonId } from '../../../../ui/button-id.ts';
import {
  accents,
  type Block,
  type Button,
  type Picture,
  type Screen,
} from '../../../../ui/screen.ts';
import type { MessageKey, Ui } from '../../../../ui/text.ts';
import type { Colour } from '../../../two-player/colour.ts';
import { analyseButton } from '../../analysis/view.ts';
import { drawBoard } from '../../board-view.ts';
import { type Cell, positionAfter } from '../../rules.ts';
import { chipSprite } from '../../sprites.ts';
import { type Mistake, moverOf, type Review } from '../analysis.ts';
import type { NotatedGame } from '../notation.ts';
import { type Names, pictureInWords } from '../words.ts';

export interface ReviewedGame extends NotatedGame {
  readonly gameId: string;
  /** The game as buttons carry it. */
  readonly notation: string;
  readonly names: Names;
  readonly review: Review;
}

/** A mistake's number, counted from 1, or the story of the game. */
export type Page = number | 'story';

/** A position as a picture. The cross is on its last move. */
export interface Drawing {
  readonly moves: string;
  readonly marks: readonly Cell[];
  readonly hasCross: boolean;
  readonly gif: Uint8Array;
}

export function framed(...blocks: Block[]): Screen {
  return { accent: accents.live, blocks };
}

export function picture({ moves, marks, hasCross, gif }: Drawing, ui: Ui): Picture {
  return {
    fileName: `move-${moves.length}${marks.length > 0 ? '-marked' : ''}.gif`,
    data: gif,
    altText: pictureInWords(moves, marks, hasCross).map(ui.say).join(' '),
    fallback: drawBoard(positionAfter(moves), ui.draw),
  };
}

export function played(game: ReviewedGame, mistake: Mistake, ui: Ui): string {
  const { move } = mistake;
  const player = seat(game, moverOf(mistake), ui);
  return ui.t('review.played', { player, move, column: game.moves.charAt(move - 1) });
}

export function tryOrTell(game: ReviewedGame, mistake: Mistake, ui: Ui): Button[] {
  const page = pageOf(game, mistake);
  return [
    { ...button(game, 'button.tryAgain', ui, 'try', page), style: 'primary' },
    button(game, 'review.button.why', ui, 'why', page),
  ];
}

export function playFromButton(game: ReviewedGame, mistake: Mistake, ui: Ui): Button {
  return button(game, 'review.button.playFrom', ui, 'from', pageOf(game, mistake));
}

/** From there, Back and Next reach every other move of the game. */
export function analyseBefore({ moves }: ReviewedGame, move: number, ui: Ui): Button {
  return analyseButton({ moves: moves.slice(0, move - 1), game: moves }, ui);
}

/** A move that is no mistake can only be the one that the story is about. */
export function pageOf({ review }: ReviewedGame, { move }: Mistake): Page {
  return review.mistakes.findIndex((mistake) => mistake.move === move) + 1 || 'story';
}

export function seat({ names }: ReviewedGame, colour: Colour, { draw, say }: Ui): string {
  return `${draw(chipSprite(colour))} ${say(names[colour])}`;
}

export function button(
  { gameId, notation }: ReviewedGame,
  label: MessageKey,
  { t }: Ui,
  verb: string,
  ...words: (string | number)[]
): Button {
  return { id: commandButtonId('connect4', verb, gameId, notation, ...words), label: t(label) };
}
