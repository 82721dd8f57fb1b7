import { listed, type Phrase, type Text, text } from '../../../ui/text.ts';
import { type Colour, opposite } from '../../two-player/colour.ts';
import { VALUE_NAMES, type Value } from '../levels.ts';
import { type Cell, COLUMN_NUMBERS, positionAfter } from '../rules.ts';
import {
  type Analysis,
  type ColumnValues,
  isCostly,
  type Mistake,
  moverOf,
  type Reason,
} from './analysis.ts';
import { countsOf } from './judgement.ts';
import type { NotatedGame } from './notation.ts';
import { aheadAtEnd } from './result.ts';

export type Names = Readonly<Record<Colour, Phrase>>;

function columnsWorth(values: ColumnValues, value: Value | null): number[] {
  return COLUMN_NUMBERS.filter((column) => values[column - 1] === value);
}

/** What a mistake threw away, if anything, and which columns would have kept it. */
export function costInWords(moves: string, mistake: Mistake): Text | undefined {
  const { move, before, after, losesIn, longest } = mistake;
  const column = moves.charAt(move - 1);
  const better = listed(mistake.better, 'or');
  if (losesIn && longest)
    return text('review.longestLoss', { move, column, n: losesIn, better, longest });
  if (losesIn) return text('review.soonerLoss', { move, column, n: losesIn, better });
  if (!isCostly(mistake)) return undefined;
  if (before === 0) return text('review.drawToLoss', { move, column, better });
  return text(after === 0 ? 'review.winToDraw' : 'review.winToLoss', { move, column, better });
}

export function reasonInWords(mistake: Mistake, reason: Reason, names: Names): Text {
  const [player, opponent] = [names[moverOf(mistake)], names[opposite(moverOf(mistake))]];
  if ('isOwn' in reason) return longReasonInWords(reason, player, opponent);
  const { type, column, cells } = reason;
  if (type === 'missedBlock') return missedBlockInWords(reason, player, opponent);
  // A three's reason has the move that makes it, and then its winning cell.
  const [target, row] = [cells[1]?.column ?? 0, cells[1]?.row ?? 0];
  return text(`review.why.${type}`, { player, opponent, column, target, row });
}

function longReasonInWords(
  { type, column, cells, isOwn }: Extract<Reason, { isOwn: boolean }>,
  player: Phrase,
  opponent: Phrase,
): Text {
  const row = cells[0]?.row ?? 0;
  if (type === 'lastingThreat')
    return text(isOwn ? 'review.why.ownThreat' : 'review.why.theirThreat', {
      player,
      opponent,
      column,
      row,
    });
  if (type === 'farFour')
    return text(isOwn ? 'review.why.ownFour' : 'review.why.theirFour', {
      player,
      opponent,
      column,
      row,
    });
  const rows = type === 'oddRow' ? 'odd' : 'even';
  return text(isOwn ? 'review.why.ownRow' : 'review.why.theirRow', {
    player,
    opponent,
    column,
    row,
    rows,
  });
}

function missedBlockInWords({ column, chips }: Reason, player: Phrase, opponent: Phrase): Text {
  const columns = chips.map((chip) => chip.column);
  const [from, to] = [Math.min(...columns), Math.max(...columns)];
  if (from === to) return text('review.why.missedBlock', { player, column });
  const args = { player, opponent, from, to, column };
  if (from < column && column < to) return text('review.why.missedBlockGap', args);
  const isAcross = chips.every(({ row }) => row === chips[0]?.row);
  return text(isAcross ? 'review.why.missedBlockAcross' : 'review.why.missedBlockDiagonal', args);
}

export function cellInWords({ column, row }: Cell): Text {
  return text('describe.cell', { column, row });
}

export function pictureInWords(moves: string, marks: readonly Cell[], hasCross: boolean): Text[] {
  const cells = marks.map(cellInWords);
  return [
    text('review.picture', { move: moves.length, columns: listed(moves.split(''), 'commas') }),
    ...(hasCross ? [text('review.pictureCross')] : []),
    ...(cells.length > 0 ? [text('review.pictureMarks', { cells: listed(cells, 'and') })] : []),
  ];
}

/** The answer to a mistake, for where there is no page for it. */
export function answerInWords(
  moves: string,
  mistake: Mistake,
  reason: Reason,
  names: Names,
): Text[] {
  const cost = costInWords(moves, mistake);
  return [reasonInWords(mistake, reason, names), ...(cost ? [cost] : [])];
}

export function turningPointInWords(moves: string, analysis: Analysis, names: Names): Text {
  const { turningPoint } = analysis;
  if (turningPoint) {
    const player = names[moverOf(turningPoint)];
    return text('review.turnedOn', { move: turningPoint.move, player });
  }
  const ahead = aheadAtEnd(moves, analysis);
  return ahead ? text('review.neverTurned', { player: names[ahead] }) : text('review.alwaysLevel');
}

export function outcomeInWords(
  { moves, ending }: NotatedGame,
  analysis: Analysis,
  names: Names,
): Text[] {
  const { outcome } = positionAfter(moves);
  if (outcome === 'tie') return [text('review.tied')];
  if (outcome) return [text('review.won', { winner: names[outcome] })];
  const ahead = aheadAtEnd(moves, analysis);
  const prospect = ahead
    ? text('review.endedAhead', { player: names[ahead] })
    : text('review.endedLevel');
  if (!ending) return [prospect];
  if (ending === 'aborted') return [text('review.aborted'), prospect];
  const [winner, loser] = [names[opposite(ending.loser)], names[ending.loser]];
  return ahead === ending.loser
    ? [text(`review.forfeitWhileAhead.${ending.how}`, { winner, loser })]
    : [text(`review.forfeit.${ending.how}`, { winner, loser }), prospect];
}

export function columnsInWords(values: ColumnValues): Text[] {
  return ([1, 0, -1, null] as const).flatMap((value) => {
    const columns = columnsWorth(values, value);
    return columns.length > 0
      ? text(`review.columns.${value === null ? 'full' : VALUE_NAMES[value]}`, {
          columns: listed(columns, 'commas'),
        })
      : [];
  });
}

/** It counts just the mistakes that have a page. Undefined for a player who made no move. */
export function accuracyInWords(
  { moves, given }: NotatedGame,
  { mistakes }: Analysis,
  colour: Colour,
  player: string,
): Text | undefined {
  const { moves: made, mistakes: n } = countsOf(moves, given, mistakes, colour);
  return made > 0 ? text('review.accuracy', { player, n, moves: made }) : undefined;
}

export function replayInWords(moves: string): Text {
  const { outcome = 'none' } = positionAfter(moves);
  return text('review.replay', {
    moves: moves.length,
    columns: listed(moves.split(''), 'commas'),
    outcome,
  });
}
