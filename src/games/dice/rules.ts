export const SIDES = 6;
export const DICE = 4;
export const MAX_PICKS = 2;

export type Dice = readonly number[];

export const HANDS = ['Quad', 'Triple', 'Two-Pair', 'Junker'] as const;
export type Hand = (typeof HANDS)[number];

/** Wins count up and losses count down. */
export const PAYOUTS: Readonly<Record<Hand, number>> = {
  Quad: 108,
  Triple: 6,
  'Two-Pair': 4,
  Junker: -1,
};

export function handOf(dice: Dice): Hand {
  const alike = dice.map((face) => dice.filter((other) => other === face).length);
  if (alike.includes(4)) return 'Quad';
  if (alike.includes(3)) return 'Triple';
  return alike.every((size) => size === 2) ? 'Two-Pair' : 'Junker';
}

export interface Totals {
  readonly rounds: number;
  readonly roundsWon: number;
  readonly wins: number;
  readonly losses: number;
}

export function totalsOf(hands: Readonly<Partial<Record<Hand, number>>>): Totals {
  const totals = { rounds: 0, roundsWon: 0, wins: 0, losses: 0 };
  for (const hand of HANDS) {
    const times = hands[hand] ?? 0;
    totals.rounds += times;
    if (PAYOUTS[hand] > 0) {
      totals.roundsWon += times;
      totals.wins += times * PAYOUTS[hand];
    } else {
      totals.losses -= times * PAYOUTS[hand];
    }
  }
  return totals;
}
