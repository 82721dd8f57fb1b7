// A set of cells is a u64 with one byte a column: bit 8 * column + row, both from 0.
// The two spare bits of each byte stay clear, so a shifted line never wraps into the next column.

export const BOTTOM: u64 = 0x01010101010101;
export const BOARD: u64 = BOTTOM * 0b111111;
export const ODD_ROWS: u64 = BOTTOM * 0b010101;
export const EVEN_ROWS: u64 = BOTTOM * 0b101010;

export function playable(filled: u64): u64 {
  return (filled + BOTTOM) & BOARD;
}

function gaps(chips: u64, step: u64): u64 {
  const before = (chips << step) & (chips << (2 * step));
  const after = (chips >> step) & (chips >> (2 * step));
  return (
    (before & ((chips << (3 * step)) | (chips >> step))) |
    (after & ((chips >> (3 * step)) | (chips << step)))
  );
}

/** The empty cells that would complete a four. */
export function threats(chips: u64, filled: u64): u64 {
  const upright = (chips << 1) & (chips << 2) & (chips << 3);
  return (upright | gaps(chips, 7) | gaps(chips, 8) | gaps(chips, 9)) & (BOARD ^ filled);
}

/** The first cell of each four that lies within `cells`, in the direction of `step`. */
export function fours(cells: u64, step: u64): u64 {
  const pairs = cells & (cells >> step);
  return pairs & (pairs >> (2 * step));
}

export function hasFour(cells: u64): bool {
  return (fours(cells, 1) | fours(cells, 7) | fours(cells, 8) | fours(cells, 9)) !== 0;
}
