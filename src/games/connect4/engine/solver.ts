import type { Value } from '../levels.ts';
import type { Book } from './book.ts';

/** What kernel/search.ts exports. */
export interface Kernel {
  clear(): void;
  canReach(mine: bigint, filled: bigint, target: number, limit: number): number;
  nodes(): number;
  rateColumn(mine: bigint, filled: bigint, column: number, target: number): number;
  weightsFor(ply: number, target: number): number;
}

/** A WebAssembly memory. Node's types leave WebAssembly out. */
export interface Table {
  readonly buffer: ArrayBufferLike;
}

declare const WebAssembly: {
  Memory: new (limits: { initial: number; maximum: number; shared: boolean }) => Table;
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: Kernel };
};

const PAGES_PER_MEGABYTE = 16;
/** Wins that take long to prove mostly score about this much, so `score` starts there. */
export const FIRST_GUESS = 4;
/** A win this quick takes few nodes to find or to rule out. */
export const QUICK_SCORE = 9;

/** Memory for what searches have proved. Only the kernel's shared build takes a shared one. */
export function createTable(megabytes: number, shared = false): Table {
  const pages = megabytes * PAGES_PER_MEGABYTE;
  return new WebAssembly.Memory({ initial: pages, maximum: pages, shared });
}

class OutOfNodes extends Error {}

function giveUp(): never {
  throw new OutOfNodes();
}

export function startKernel(wasm: Uint8Array, memory: Table): Kernel {
  const module = new WebAssembly.Module(wasm);
  return new WebAssembly.Instance(module, { env: { memory }, search: { giveUp } }).exports;
}

/** Solves legal, unfinished positions, given as the columns played: digits from 1 to 7. */
export class Solver {
  private nodeLimit = Number.MAX_SAFE_INTEGER;

  constructor(
    private readonly kernel: Kernel,
    private readonly book?: Book,
  ) {}

  /** How many positions this solver's searches have entered since it was made. */
  get nodes(): number {
    return this.kernel.nodes();
  }

  value(moves: string): Value {
    if (this.isAtLeast(moves, 1)) return 1;
    return this.isAtLeast(moves, 0) ? 0 : -1;
  }

  /** Takes one search, where `value` may take two. */
  isAtLeast(moves: string, value: Value): boolean {
    return value === -1 || this.scoresAtLeast(moves, value);
  }

  /**
   * 22 less the chips that the winner has played at the end, if the winner hurries and the loser
   * holds out. It is negative if the side to move loses, and 0 for a draw.
   * A `guess` near the answer saves searches.
   */
  score(moves: string, guess = FIRST_GUESS): number {
    const value = this.value(moves);
    if (value === 0) return 0;
    const winnerGets = (score: number): boolean =>
      value === 1 ? this.scoresAtLeast(moves, score) : !this.scoresAtLeast(moves, 1 - score);
    const start = winnerGets(QUICK_SCORE) ? QUICK_SCORE : Math.max(1, Math.abs(guess));
    let score = start;
    while (score > 1 && !winnerGets(score)) score--;
    while (score >= start && winnerGets(score + 1)) score++;
    return value * score;
  }

  /** The score of an early position, which takes no search. */
  bookScore(moves: string): number | undefined {
    return this.book?.score(moves);
  }

  /** Takes one search, where `score` takes several. */
  scoresAtLeast(moves: string, target: number): boolean {
    const known = this.bookScore(moves);
    if (known !== undefined) return known >= target;
    const { mine, filled } = bitboards(moves);
    return this.kernel.canReach(mine, filled, target, this.nodeLimit) !== 0;
  }

  /** The result of `work`, or undefined if it had to be dropped for searching over `nodes` more. */
  within<T>(nodes: number, work: () => T): T | undefined {
    const outerLimit = this.nodeLimit;
    this.nodeLimit = Math.min(outerLimit, this.nodes + nodes);
    try {
      return work();
    } catch (error) {
      if (error instanceof OutOfNodes) return undefined;
      throw error;
    } finally {
      this.nodeLimit = outerLimit;
    }
  }

  /** Forgets earlier searches. That changes no answer, only how long the next one takes. */
  clear(): void {
    this.kernel.clear();
  }
}

/** The mover's chips and all the chips, laid out as kernel/board.ts describes. */
export function bitboards(moves: string): { mine: bigint; filled: bigint } {
  let mine = 0n;
  let filled = 0n;
  for (const digit of moves) {
    mine ^= filled;
    filled |= filled + (1n << BigInt(8 * (Number(digit) - 1)));
  }
  return { mine, filled };
}
