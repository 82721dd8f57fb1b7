import { BOARD, BOTTOM, EVEN_ROWS, hasFour, playable, threats } from './board';

let visited: u64 = 0;
let buckets: u64 = 0;

export function nodes(): f64 {
  return <f64>visited;
}

export function useTable(bytes: f64): void {
  buckets = <u64>bytes / 16;
}

function search(mine: u64, filled: u64, mustWin: bool): bool {
  const start = visited++;
  const theirs = mine ^ filled;
  const danger = threats(theirs, filled);
  const open = playable(filled);
  const forced = open & danger;
  if (forced & (forced - 1)) return false;
  const moves = (forced ? forced : open) & ~(danger >> 1);
  if (!moves) return false;
  if (popcnt(filled) >= 40) return !mustWin;
  if (!(popcnt(filled) & 1)) {
    const claimed = theirs | (EVEN_ROWS & ~filled & ~open);
    if (!hasFour(BOARD ^ claimed) && (mustWin || hasFour(claimed))) return false;
  }
  const key = ((mine + filled + BOTTOM) << 1) | <u64>mustWin;
  const at = (<usize>((((key * 0x9e3779b97f4a7c15) >> 32) * buckets) >> 32)) << 4;
  const kept = load<u64>(at);
  const recent = load<u64>(at, 8);
  if (kept >> 7 === key) return <bool>(kept & 1);
  if (recent >> 7 === key) return <bool>(recent & 1);
  let result = false;
  for (let left = moves; left && !result; ) {
    let best: u64 = 0;
    let bestScore = -9;
    for (let rest = left; rest; rest &= rest - 1) {
      const move = rest & -rest;
      const score =
        4 * <i32>popcnt(threats(mine | move, filled | move)) - abs((<i32>ctz(move) >> 3) - 3);
      if (score > bestScore) {
        bestScore = score;
        best = move;
      }
    }
    left ^= best;
    result = !search(theirs, filled | best, !mustWin);
  }
  const work = 63 - clz(visited - start);
  store<u64>(work >= ((kept >> 1) & 63) ? at : at + 8, (key << 7) | (work << 1) | <u64>result);
  return result;
}

/** Whether the side to move can force a win, or else at least a draw. */
export function canForce(mine: u64, filled: u64, mustWin: bool): bool {
  if (threats(mine, filled) & playable(filled)) return true;
  return search(mine, filled, mustWin);
}
