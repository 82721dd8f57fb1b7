import { COLUMNS, ROWS } from '../rules.ts';

/** Each column has a spare cell on top and the board a spare margin, so lines never wrap round. */
const HEIGHT = ROWS + 1;
const MARGIN = HEIGHT + 1;
const STEPS = [1, HEIGHT, HEIGHT - 1, HEIGHT + 1];
export const CENTRE_FIRST = [4, 3, 5, 2, 6, 1, 7];

/** Sees a few moves ahead, as a person does. */
export class Lookahead {
  private readonly cells = new Int8Array(COLUMNS * HEIGHT + 2 * MARGIN);
  private readonly heights = new Int8Array(COLUMNS + 1);
  private side = 1;

  constructor(moves: string) {
    for (const digit of moves) this.play(Number(digit));
  }

  openColumns(): number[] {
    return CENTRE_FIRST.filter((column) => this.heightOf(column) < ROWS);
  }

  winsAtOnce(column: number): boolean {
    return this.makesFour(column, this.side);
  }

  blocks(column: number): boolean {
    return this.makesFour(column, -this.side);
  }

  /** Above 0 if the move forces a win within `plies`, below 0 if a loss. Sooner is further from 0. */
  score(column: number, plies: number, atLeast = -plies, atMost = plies): number {
    if (this.winsAtOnce(column)) return plies;
    if (plies <= 1) return 0;
    this.play(column);
    const score = -this.bestScore(plies - 1, -atMost, -atLeast);
    this.takeBack(column);
    return score || 0;
  }

  private bestScore(plies: number, atLeast: number, atMost: number): number {
    const open = this.openColumns();
    if (open.length === 0) return 0;
    if (open.some((column) => this.winsAtOnce(column))) return plies;
    let best = -plies;
    for (const column of open) {
      best = Math.max(best, this.score(column, plies, Math.max(atLeast, best), atMost));
      if (best >= atMost) break;
    }
    return best;
  }

  private makesFour(column: number, side: number): boolean {
    const cell = this.freeCell(column);
    return STEPS.some((step) => {
      let length = 1;
      for (let at = cell + step; this.cells[at] === side; at += step) length++;
      for (let at = cell - step; this.cells[at] === side; at -= step) length++;
      return length >= 4;
    });
  }

  private play(column: number): void {
    this.cells[this.freeCell(column)] = this.side;
    this.heights[column] = this.heightOf(column) + 1;
    this.side = -this.side;
  }

  private takeBack(column: number): void {
    this.heights[column] = this.heightOf(column) - 1;
    this.cells[this.freeCell(column)] = 0;
    this.side = -this.side;
  }

  private freeCell(column: number): number {
    return MARGIN + (column - 1) * HEIGHT + this.heightOf(column);
  }

  private heightOf(column: number): number {
    return this.heights[column] ?? ROWS;
  }
}
