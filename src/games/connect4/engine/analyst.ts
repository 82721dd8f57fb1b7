import type { Value } from '../levels.ts';
import { COLUMNS, isFull, positionAfter, ROWS } from '../rules.ts';
import { CENTRE_FIRST } from './lookahead.ts';
import { FIRST_GUESS, QUICK_SCORE, type Solver } from './solver.ts';

/** What is proved of a position, for the side to move. The score comes later than the value. */
export interface Finding {
  readonly value: Value;
  readonly score?: number;
}

/** The position on the board, and the whole line of moves that it is part of. */
export interface Focus {
  readonly moves: string;
  readonly line: string;
}

interface Bounds {
  least: number;
  most: number;
}

const CHIPS_EACH = (COLUMNS * ROWS) / 2;

/**
 * Scores the columns of a position, and then the rest of its line, a little at a time. It keeps
 * all that it proves, so the focus can change between any two slices and no work is lost.
 */
export class Analyst {
  private readonly bounds = new Map<string, Bounds>();

  constructor(private readonly solver: Solver) {}

  /** Searches about `nodes` positions at most. Returns whether all that is wanted is now known. */
  work(focus: Focus, nodes: number): boolean {
    const isDone = this.solver.within(nodes, () => {
      for (const positions of wantedFor(focus)) {
        for (const moves of positions) this.findValue(moves);
        this.findScores(positions);
      }
      return true;
    });
    return isDone ?? false;
  }

  findings(focus: Focus): Map<string, Finding> {
    const found = new Map<string, Finding>();
    for (const moves of wantedFor(focus).flat()) {
      const finding = this.findingOf(moves);
      if (finding) found.set(moves, finding);
    }
    return found;
  }

  private findingOf(moves: string): Finding | undefined {
    const bounds = this.boundsOf(moves);
    const value = Math.sign(bounds.least) as Value;
    if (isExact(bounds)) return { value, score: bounds.least };
    return value === Math.sign(bounds.most) ? { value } : undefined;
  }

  private findValue(moves: string): void {
    while (!this.findingOf(moves)) this.ask(moves, this.boundsOf(moves).most > 0 ? 1 : 0);
  }

  /** Neighbours with the same value tend to score alike, so each is the guess for the next. */
  private findScores(positions: readonly string[]): void {
    const guesses = new Map<number, number>();
    for (const moves of positions) {
      const bounds = this.boundsOf(moves);
      const value = Math.sign(bounds.least);
      const guess = guesses.get(value) ?? FIRST_GUESS;
      while (!isExact(bounds)) {
        const { least, most } = bounds;
        this.ask(
          moves,
          value > 0 ? nextTarget(least, most, guess) : 1 - nextTarget(-most, -least, guess),
        );
      }
      if (Math.abs(bounds.least) < QUICK_SCORE) guesses.set(value, Math.abs(bounds.least));
    }
  }

  private ask(moves: string, target: number): void {
    const bounds = this.boundsOf(moves);
    if (this.solver.scoresAtLeast(moves, target)) bounds.least = target;
    else bounds.most = target - 1;
  }

  /** A move brings its player no more than the position before it was worth. */
  private boundsOf(moves: string): Bounds {
    const bounds = this.bounds.get(moves) ?? this.firstBounds(moves);
    this.bounds.set(moves, bounds);
    const earlier = moves && this.bounds.get(moves.slice(0, -1));
    if (earlier) {
      bounds.least = Math.max(bounds.least, 0 - earlier.most);
      earlier.least = Math.max(earlier.least, 0 - bounds.most);
    }
    return bounds;
  }

  private firstBounds(moves: string): Bounds {
    const { outcome } = positionAfter(moves);
    const theirChips = Math.ceil(moves.length / 2);
    const final = outcome === 'tie' ? 0 : theirChips - CHIPS_EACH - 1;
    const known = outcome ? final : this.solver.bookScore(moves);
    return {
      least: known ?? theirChips - CHIPS_EACH,
      most: known ?? CHIPS_EACH - (moves.length - theirChips),
    };
  }
}

/** The columns, then the line from its end, where each search finds the later ones in the table. */
function wantedFor({ moves, line }: Focus): string[][] {
  const position = positionAfter(moves);
  const open = CENTRE_FIRST.filter((column) => !position.outcome && !isFull(position, column));
  return [
    [...open.map((column) => moves + column), moves],
    Array.from({ length: line.length + 1 }, (_, back) => line.slice(0, line.length - back)),
  ];
}

function isExact({ least, most }: Bounds): boolean {
  return least === most;
}

/** For the winner. As `Solver.score` does, it tries a quick win and then the guess, and steps on. */
function nextTarget(least: number, most: number, guess: number): number {
  for (const target of [QUICK_SCORE, guess]) {
    if (least >= target) return least + 1;
    if (most >= target) return target;
  }
  return most;
}
