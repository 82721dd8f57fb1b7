// A game with its variations. A position is the string of columns that leads to it.

import { isFull, positionAfter } from '../../../games/connect4/rules.ts';

export interface Study {
  /** Each line to its end. Where two part, the earlier is the main one. */
  readonly lines: readonly string[];
  /** The one that Next and the graph follow. */
  readonly line: string;
  /** The position on the board, which is part of `line`. */
  readonly moves: string;
}

export function studyOf(line: string, plies = line.length): Study {
  return { lines: [line], line, moves: line.slice(0, plies) };
}

/** Shows a position. One that is new lengthens its line, or branches from it. */
export function goTo(study: Study, moves: string): Study {
  if (study.line.startsWith(moves)) return { ...study, moves };
  const known = mainLineThrough(study, moves);
  if (known !== undefined) return { ...study, line: known, moves };
  const shorter = study.lines.findIndex((line) => moves.startsWith(line));
  const lines = shorter < 0 ? [...study.lines, moves] : study.lines.with(shorter, moves);
  return { lines, line: moves, moves };
}

/** Does nothing if the column cannot be played. */
export function play(study: Study, column: number): Study {
  const position = positionAfter(study.moves);
  return position.outcome || isFull(position, column) ? study : goTo(study, study.moves + column);
}

export function goToPly(study: Study, ply: number): Study {
  return { ...study, moves: study.line.slice(0, Math.max(0, ply)) };
}

/** Shows another move that was tried in place of the last one. */
export function switchVariation(study: Study, by: 1 | -1): Study {
  const tried = study.moves ? continuations(study, study.moves.slice(0, -1)) : [];
  const other = tried[tried.indexOf(study.moves) + by];
  return other ? goTo(study, other) : study;
}

export function mainLineThrough({ lines }: Study, moves: string): string | undefined {
  return lines.find((line) => line.startsWith(moves));
}

/** The positions one move on, the main one first. */
export function continuations({ lines }: Study, moves: string): string[] {
  const longer = lines.filter((line) => line.startsWith(moves) && line !== moves);
  return [...new Set(longer.map((line) => line.slice(0, moves.length + 1)))];
}

export function makeMain(study: Study): Study {
  return { ...study, lines: [...new Set([study.line, ...study.lines])] };
}

/** Removes the last move on the board, and all that follows it. */
export function deleteFromHere(study: Study): Study {
  const moves = study.moves.slice(0, -1);
  const isKept = (line: string): boolean => !line.startsWith(study.moves);
  const sibling = study.lines.find((line) => isKept(line) && line.startsWith(moves));
  // What is left of the line keeps its rank, so a shortened main line stays the main one.
  const line = sibling ?? moves;
  return { lines: [...new Set(study.lines.map((old) => (isKept(old) ? old : line)))], line, moves };
}
