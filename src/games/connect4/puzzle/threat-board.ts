import { COLUMN_NUMBERS, COLUMNS, ROWS } from '../rules.ts';

const CELLS = COLUMNS * ROWS;
const CENTRE_FIRST = [4, 3, 5, 2, 6, 1, 7];
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
] as const;

function cellAt(column: number, height: number): number {
  return (column - 1) * ROWS + height;
}

/** The cells of every possible four. */
const LINES = COLUMN_NUMBERS.flatMap((column) =>
  Array.from({ length: ROWS }, (_, height) => height).flatMap((height) =>
    DIRECTIONS.filter(
      ([across, up]) =>
        column + 3 * across <= COLUMNS && height + 3 * up >= 0 && height + 3 * up < ROWS,
    ).map(([across, up]) => [0, 1, 2, 3].map((n) => cellAt(column + n * across, height + n * up))),
  ),
);
const LINES_THROUGH = Array.from({ length: CELLS }, (_, cell) =>
  LINES.flatMap((cells, line) => (cells.includes(cell) ? [line] : [])),
);
const LINE_SUMS = LINES.map((cells) => cells.reduce((sum, cell) => sum + cell));

/** One player's chips, kept so that "does this cell make four?" takes one look. */
class Chips {
  private readonly held = new Int8Array(LINES.length);
  /** The sum of the cells that each line lacks. When it lacks one, that is the cell itself. */
  private readonly lacking = Int16Array.from(LINE_SUMS);
  /** How many fours each cell would complete. */
  private readonly fours = new Int8Array(CELLS);

  wouldWinAt(cell: number): boolean {
    return this.fours[cell] !== 0;
  }

  change(cell: number, by: 1 | -1): void {
    for (const line of LINES_THROUGH[cell] ?? []) {
      this.countThree(line, -1);
      this.held[line] = (this.held[line] ?? 0) + by;
      this.lacking[line] = (this.lacking[line] ?? 0) - by * cell;
      this.countThree(line, 1);
    }
  }

  private countThree(line: number, by: 1 | -1): void {
    if (this.held[line] !== 3) return;
    const cell = this.lacking[line] ?? 0;
    this.fours[cell] = (this.fours[cell] ?? 0) + by;
  }
}

/** A game that nobody has won yet, for searches that mostly ask who can make four where. */
export class ThreatBoard {
  private readonly heights = new Int8Array(COLUMNS + 1);
  private mover = new Chips();
  private waiter = new Chips();

  constructor(moves: string) {
    for (const digit of moves) this.play(Number(digit));
  }

  /** Centre first. */
  openColumns(): number[] {
    return CENTRE_FIRST.filter((column) => this.heightOf(column) < ROWS);
  }

  /** A column in which the player to move makes four. */
  winningColumn(): number | undefined {
    return CENTRE_FIRST.find((column) => this.makesFour(this.mover, column));
  }

  /** The columns in which the other player is about to make four. */
  threats(): number[] {
    return CENTRE_FIRST.filter((column) => this.makesFour(this.waiter, column));
  }

  /** Answers a question about the position after a move, and takes the move back. */
  after<T>(column: number, ask: () => T): T {
    this.play(column);
    const answer = ask();
    this.swapTurns();
    this.heights[column] = this.heightOf(column) - 1;
    this.mover.change(cellAt(column, this.heightOf(column)), -1);
    return answer;
  }

  play(column: number): void {
    this.mover.change(cellAt(column, this.heightOf(column)), 1);
    this.heights[column] = this.heightOf(column) + 1;
    this.swapTurns();
  }

  private swapTurns(): void {
    const { mover } = this;
    this.mover = this.waiter;
    this.waiter = mover;
  }

  private makesFour(chips: Chips, column: number): boolean {
    const height = this.heightOf(column);
    return height < ROWS && chips.wouldWinAt(cellAt(column, height));
  }

  private heightOf(column: number): number {
    return this.heights[column] ?? ROWS;
  }
}
