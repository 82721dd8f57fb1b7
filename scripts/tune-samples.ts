// Choices that the search faces, each with what every move would have cost it.

import type { Random } from '../src/games/connect4/engine/choose-move.ts';
import { Lookahead } from '../src/games/connect4/engine/lookahead.ts';
import { createTable } from '../src/games/connect4/engine/solver.ts';
import { loadSolver } from '../src/games/connect4/worker/load.ts';

interface Trial {
  readonly column: number;
  readonly succeeds: boolean;
  readonly nodes: number;
}

/** A position in which the mover can reach `target`, but not without a search. */
export interface Choice {
  readonly moves: string;
  readonly target: number;
  readonly trials: readonly Trial[];
}

const START_PLIES = { least: 11, most: 21 };
/** A costlier search teaches no more than a cheap one. */
const MOST_NODES = 60_000;
/** Choices with less under them are many, and matter little. */
const LEAST_NODES = 40;

// The table is cleared for every trial, so a small one is quicker.
const solver = loadSolver({ book: false, table: createTable(1) });

/** Each question that settles a random position's score, followed down to the end of its proof. */
export function sampleChoices(random: Random): Choice[] {
  const moves = randomPosition(random);
  const score = solver.within(MOST_NODES * 3, () => solver.score(moves));
  if (score === undefined) return [];
  return [score, score + 1].flatMap((target) => [...descend(moves, target, random)]);
}

function safeColumns(moves: string): number[] {
  const board = new Lookahead(moves);
  return board.openColumns().filter((column) => board.score(column, 2) === 0);
}

function randomPosition(random: Random): string {
  const { least, most } = START_PLIES;
  const plies = least + Math.floor(random() * (most - least + 1));
  let moves = '';
  while (moves.length < plies) {
    const safe = safeColumns(moves);
    moves = safe.length > 0 ? moves + safe[Math.floor(random() * safe.length)] : '';
  }
  return moves;
}

function ask(moves: string, target: number, mostNodes: number) {
  solver.clear();
  const before = solver.nodes;
  const answer = solver.within(mostNodes, () => solver.scoresAtLeast(moves, target));
  return { answer, nodes: solver.nodes - before };
}

/** Goes where the search spends its nodes: to a cheap success, or else to a costly failure. */
function* descend(moves: string, target: number, random: Random): Generator<Choice> {
  const root = ask(moves, target, 0);
  if (root.answer !== undefined && root.nodes <= 1) return;
  const trials = safeColumns(moves).map((column) => {
    const { answer, nodes } = ask(moves + column, 1 - target, MOST_NODES);
    return { column, succeeds: answer === false, nodes };
  });
  const successes = trials.filter(({ succeeds }) => succeeds);
  const matters = trials.length > 1 && successes.every(({ nodes }) => nodes >= LEAST_NODES);
  if (successes.length > 0 && matters) yield { moves, target, trials };
  const next =
    successes.length > 0
      ? draw(successes, ({ nodes }) => 1 / nodes, random)
      : draw(trials, ({ nodes }) => nodes, random);
  if (next) yield* descend(moves + next.column, 1 - target, random);
}

function draw<T>(items: readonly T[], weight: (item: T) => number, random: Random): T | undefined {
  let left = random() * items.reduce((sum, item) => sum + weight(item), 0);
  return items.find((item) => {
    left -= weight(item);
    return left <= 0;
  });
}
