import { resultInWords } from '../../../games/connect4/analysis/results.ts';
import { positionAfter } from '../../../games/connect4/rules.ts';
import { type Colour, colourToMove, opposite } from '../../../games/two-player/colour.ts';
import { say, t } from '../words.ts';
import { type Findings, type Mistake, mistakeOf, type Verdict, verdictOn } from './judge.ts';

export const MISTAKE_MARKS: Readonly<Record<Mistake, string>> = {
  winToDraw: '?',
  drawToLoss: '?',
  winToLoss: '??',
};

export function lastMover(moves: string): Colour {
  return opposite(colourToMove(moves));
}

export function verdictInWords({ value, inMoves }: Verdict): string {
  if (inMoves !== undefined) return say(resultInWords({ value, inMoves }));
  return t(value > 0 ? 'analyse.wins' : 'analyse.loses');
}

/** Short enough for a column's head on the narrowest phone, in any language. */
export function verdictInSigns({ value, inMoves }: Verdict): string {
  return value === 0 ? '=' : `${value > 0 ? '+' : '−'}${inMoves ?? '…'}`;
}

export function turnInWords(moves: string): string {
  const { outcome, toMove } = positionAfter(moves);
  if (!outcome) return t('page.toMove', { player: t(`analyse.${toMove}`) });
  if (outcome === 'tie') return t('connect4.tied');
  return t('connect4.won', { winner: t(`analyse.${outcome}`) });
}

export function outlookInWords(findings: Findings, moves: string): string {
  const { outcome, toMove } = positionAfter(moves);
  if (outcome) return '';
  const verdict = verdictOn(findings, moves);
  if (!verdict) return t('analyse.thinking');
  if (verdict.value === 0) return t('analyse.outlook.draw');
  const player = t(`analyse.${verdict.value > 0 ? toMove : opposite(toMove)}`);
  if (verdict.inMoves === undefined) return t('analyse.outlook.win', { player });
  return t('analyse.outlook.winsIn', { player, n: verdict.inMoves });
}

/** The last of these moves, and what it cost. */
export function moveInWords(findings: Findings, moves: string): string {
  if (!moves) return t('analyse.start');
  const mistake = mistakeOf(findings, moves);
  const player = t(`analyse.${lastMover(moves)}`);
  const args = { move: moves.length, player, column: moves.slice(-1) };
  return t(mistake ? `analyse.mistake.${mistake}` : 'analyse.played', args);
}
