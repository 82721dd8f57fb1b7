import { opposite } from '../../../two-player/colour.ts';
import { type Cell, chipAt, type Position, positionAfter } from '../../rules.ts';
import type { JudgedMove, Reason } from '../analysis.ts';
import {
  type Attack,
  findAttack,
  isWinningCell,
  landing,
  playableCells,
  threats,
  threeFor,
  wins,
} from './threats.ts';

type SimpleType = Exclude<Reason, { isOwn: boolean }>['type'];

/** The plainest reason for calling the move a mistake, of those that the rules alone prove. */
export function findTactic(move: JudgedMove): Reason | undefined {
  if (positionAfter(move.earlier + move.column).outcome) return undefined;
  // To the solver these three cost nothing in a decided game, but a beginner must learn them first.
  const oversight = missedFour(move) ?? allowedFour(move) ?? allowedDouble(move);
  if (oversight || move.after === move.before) return oversight;
  const missed = move.before === 1 ? findAttack(move.earlier) : undefined;
  if (missed?.drops.length === 1) return attackReason('missedDouble', missed);
  const spoiled = spoiledThreat(move);
  if (spoiled) return spoiled;
  const allowed = allowedSequence(move);
  if (allowed) return allowed;
  return missed && attackReason('missedSequence', missed);
}

function missedFour({ earlier }: JudgedMove): Reason | undefined {
  const position = positionAfter(earlier);
  const [cell] = wins(position);
  return cell && threatReason('missedFour', position, cell);
}

function allowedFour({ earlier, column }: JudgedMove): Reason | undefined {
  const position = positionAfter(earlier + column);
  const [cell] = wins(position);
  if (!cell || everyMove(earlier, allowsFour)) return undefined;
  const [block] = threats(positionAfter(earlier));
  return threatReason(block ? 'missedBlock' : 'underThreat', position, block ?? cell);
}

function allowedDouble({ earlier, column, after }: JudgedMove): Reason | undefined {
  const moves = earlier + column;
  const attack = after === -1 && !allowsFour(moves) ? findAttack(moves, 1) : undefined;
  if (!attack || everyMove(earlier, allowsFourOrDouble)) return undefined;
  const isOpen = isOpenThree(positionAfter(moves + attack.drops[0].column), attack);
  return attackReason(isOpen ? 'openThree' : 'allowedDouble', attack);
}

export function allowedSequence({ earlier, column, after }: JudgedMove): Reason | undefined {
  const attack = after === -1 ? findAttack(earlier + column) : undefined;
  return attack && attackReason('allowedSequence', attack);
}

function spoiledThreat({ earlier, column }: JudgedMove): Reason | undefined {
  const position = positionAfter(earlier);
  const above = { column, row: landing(position, column).row + 1 };
  if (!isWinningCell(position, above, position.toMove)) return undefined;
  return threatReason('spoiledThreat', position, above);
}

function everyMove(moves: string, isBad: (next: string) => boolean): boolean {
  return playableCells(positionAfter(moves)).every(({ column }) => isBad(moves + column));
}

function allowsFour(moves: string): boolean {
  return wins(positionAfter(moves)).length > 0;
}

function allowsFourOrDouble(moves: string): boolean {
  return allowsFour(moves) || findAttack(moves, 1) !== undefined;
}

/** Whether the attack's two ends have a straight line of three of its chips between them. */
function isOpenThree(position: Position, { ends: [from, to] }: Attack): boolean {
  const [across, up] = [(to.column - from.column) / 4, (to.row - from.row) / 4];
  if (!Number.isInteger(across) || !Number.isInteger(up)) return false;
  return [1, 2, 3]
    .map((step): Cell => ({ column: from.column + step * across, row: from.row + step * up }))
    .every((cell) => chipAt(position, cell) === opposite(position.toMove));
}

/** `cell` is a winning cell of the side to move. */
function threatReason(type: SimpleType, position: Position, cell: Cell): Reason {
  const chips = threeFor(position, cell, position.toMove);
  return { type, column: cell.column, cells: [cell], chips };
}

function attackReason(type: SimpleType, { drops, ends, chips }: Attack): Reason {
  return { type, column: drops[0].column, cells: [...drops, ...ends], chips };
}
