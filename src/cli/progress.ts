const REDRAW_MS = 100;
const LOG_EVERY_MS = 5000;
const ERASE_LINE = '\r\x1b[K';

interface Terminal {
  readonly isTTY?: boolean;
  readonly columns?: number;
  write(text: string): unknown;
}

/** One line that rewrites itself on a terminal. A file or a pipe gets nothing, unless `isLogged`. */
export class Progress {
  private readonly terminal: Terminal;
  private nextDrawAt = 0;
  private nextLogAt: number;
  private isShown = false;

  constructor(terminal: Terminal = process.stderr, { isLogged = false } = {}) {
    this.terminal = terminal;
    this.nextLogAt = isLogged && !terminal.isTTY ? performance.now() + LOG_EVERY_MS : Infinity;
  }

  /** Cheap enough to call for every item: it draws at most ten times a second. */
  show(text: string): void {
    if (performance.now() >= this.nextLogAt) {
      this.nextLogAt = performance.now() + LOG_EVERY_MS;
      this.terminal.write(`${text}\n`);
    }
    if (!this.terminal.isTTY || performance.now() < this.nextDrawAt) return;
    this.nextDrawAt = performance.now() + REDRAW_MS;
    this.isShown = true;
    // A line that wrapped could not be erased.
    this.terminal.write(ERASE_LINE + text.slice(0, (this.terminal.columns || 80) - 1));
  }

  /** Call this before printing anything else, and at the end. */
  clear(): void {
    if (!this.isShown) return;
    this.isShown = false;
    this.nextDrawAt = 0;
    this.terminal.write(ERASE_LINE);
  }
}
