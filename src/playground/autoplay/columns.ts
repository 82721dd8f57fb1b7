// A casual player of Connect Four, who looks one move ahead and is no match for the bot's engine.

const COLUMNS = 7;
const ROWS = 6;
const CELL = /(?<=<:)(red|black|empty)(?=\w*:\d+>)/g;
const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
] as const;

/** Rows from the top down, of `red`, `black` and `empty`. */
type Grid = readonly (readonly string[])[];

/** Wins, or else blocks, or else leans to the middle without handing over a win. */
export function pickColumn(
  text: string,
  open: readonly number[],
  random: () => number,
): number | undefined {
  const grid = gridIn(text);
  const [own, other] = sidesOf(grid);

  function appeal(column: number): number {
    const x = column - 1;
    const y = grid.findLastIndex((row) => row[x] === 'empty');
    const whim = random() * (4 - Math.abs(4 - column));
    if (longestLine(grid, x, y, own) >= 4) return 200 + whim;
    if (longestLine(grid, x, y, other) >= 4) return 100 + whim;
    if (longestLine(grid, x, y - 1, other) >= 4) return whim - 100;
    return whim + longestLine(grid, x, y, own) / 2;
  }

  const rated = open.map((column) => ({ column, appeal: appeal(column) }));
  return rated.sort((a, b) => b.appeal - a.appeal)[0]?.column;
}

/** The colour that is to move, and the other. */
export function sidesOf(grid: Grid): [string, string] {
  const count = (colour: string): number => grid.flat().filter((cell) => cell === colour).length;
  return count('red') > count('black') ? ['black', 'red'] : ['red', 'black'];
}

/** Empty when the board is not drawn with the bot's emoji, which leaves only whim. */
export function gridIn(text: string): Grid {
  const rows = text
    .split('\n')
    .map((line) => line.match(CELL) ?? [])
    .filter(({ length }) => length === COLUMNS);
  return rows.length === ROWS ? rows : [];
}

/** The longest line that a chip of this colour would be part of in a cell. */
export function longestLine(grid: Grid, x: number, y: number, colour: string): number {
  if (!grid[y]) return 0;
  const run = (dx: number, dy: number): number => {
    let length = 0;
    while (grid[y + dy * (length + 1)]?.[x + dx * (length + 1)] === colour) length++;
    return length;
  };
  return Math.max(...DIRECTIONS.map(([dx, dy]) => 1 + run(dx, dy) + run(-dx, -dy)));
}
