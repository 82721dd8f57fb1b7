import type { Canvas } from '../game.ts';
import { accents, type Block, type Button, type Screen } from '../screen.ts';
import { countdownAndClock, lines, mention } from '../text.ts';
import {
  COLUMN_NUMBERS,
  type Colour,
  isFull,
  type Position,
  positionAfter,
  ROWS,
} from './rules.ts';
import { cellSprite, chipSprite, columnSprite } from './sprites.ts';
import { deadlineOf, type Match, resultOf, seriesAfter } from './state.ts';
import { resultInWords, seriesInWords } from './words.ts';

export function matchView(match: Match, canvas: Canvas): Screen {
  const position = positionAfter(match.moves);
  const result = resultOf(match);
  const seat = (colour: Colour): string =>
    `${canvas.draw(chipSprite(colour))} ${mention(match[colour])}`;
  const status = result
    ? `**${resultInWords(match, result, mention)}**`
    : lines(
        `**${seat(position.toMove)}, your turn**`,
        `Due ${countdownAndClock(deadlineOf(match))}`,
      );
  const describe: Button = { id: canvas.buttonId('describe'), label: 'Describe' };
  const resign: Button = { id: canvas.buttonId('resign'), label: 'Resign' };
  const controls: Block[] = result
    ? [[canvas.rematch, describe]]
    : [...columnRows(match, position, canvas), [describe, resign, canvas.moveDown]];
  return {
    accent: result ? accents.over : accents.live,
    mentions: [match.red.id, match.black.id],
    blocks: [
      lines(
        `${seat('red')} vs ${seat('black')}`,
        match.series && `-# ${seriesInWords(match.red, match.black, seriesAfter(match))}`,
      ),
      drawBoard(position, canvas),
      lines(status, `-# Moves: ${match.moves.split('').join(' ') || 'none'}`),
      ...controls,
    ],
  };
}

/** Emoji grow with a heading. At this level, seven and their spaces still fit across a phone. */
function drawBoard(position: Position, canvas: Canvas): string {
  const rows = [COLUMN_NUMBERS.map(columnSprite)];
  for (let row = ROWS; row >= 1; row--) {
    rows.push(COLUMN_NUMBERS.map((column) => cellSprite(position, { column, row })));
  }
  return rows.map((row) => `## ${row.map((sprite) => canvas.draw(sprite)).join(' ')}`).join('\n');
}

/** A row holds five buttons at most. */
function columnRows(match: Match, position: Position, canvas: Canvas): Button[][] {
  const buttons = COLUMN_NUMBERS.map(
    (column): Button => ({
      id: canvas.buttonId('drop', match.turn, column),
      label: `${column}`,
      style: 'primary',
      disabled: isFull(position, column),
    }),
  );
  return [buttons.slice(0, 4), buttons.slice(4)];
}
