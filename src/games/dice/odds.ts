import { DICE, type Dice, HANDS, type Hand, handOf, PAYOUTS, SIDES } from './rules.ts';

/** Two dice fall in 36 ways, so every chance and every expected net is a whole number of 36ths. */
export const WAYS = SIDES ** 2;

export interface Choice {
  /** The dice to re-roll, numbered from 1. */
  readonly picks: readonly number[];
  readonly ways: Readonly<Record<Hand, number>>;
  /** The expected net, in 36ths. */
  readonly worth: number;
}

const FACES = Array.from({ length: SIDES }, (_, index) => index + 1);
const NUMBERS = FACES.slice(0, DICE);
const ALL_PICKS = [
  [],
  ...NUMBERS.map((die) => [die]),
  ...NUMBERS.flatMap((die) => NUMBERS.slice(die).map((other) => [die, other])),
];

function outcomes(dice: Dice, picks: readonly number[]): Dice[] {
  return picks.reduce<Dice[]>(
    (rolls, die) => rolls.flatMap((roll) => FACES.map((face) => roll.with(die - 1, face))),
    [dice],
  );
}

export function weigh(roll: Dice, picks: readonly number[]): Choice {
  const all = outcomes(roll, picks);
  const ways = { Quad: 0, Triple: 0, 'Two-Pair': 0, Junker: 0 };
  for (const dice of all) ways[handOf(dice)] += WAYS / all.length;
  return { picks, ways, worth: HANDS.reduce((sum, hand) => sum + ways[hand] * PAYOUTS[hand], 0) };
}

/** Best first. Choices that keep the same pattern have the same odds, and come as one group. */
export function choicesFor(roll: Dice): [Choice, ...Choice[]][] {
  const groups = new Map<string, [Choice, ...Choice[]]>();
  for (const choice of ALL_PICKS.map((picks) => weigh(roll, picks))) {
    const key = [choice.picks.length, ...Object.values(choice.ways)].join();
    groups.set(key, [...(groups.get(key) ?? []), choice] as [Choice, ...Choice[]]);
  }
  return [...groups.values()].sort(([a], [b]) => b.worth - a.worth);
}

export function bestChoice(roll: Dice): Choice {
  return ALL_PICKS.map((picks) => weigh(roll, picks)).reduce((best, choice) =>
    choice.worth > best.worth ? choice : best,
  );
}

let par: number | undefined;

/** What a round nets on average with best play. */
export function parNet(): number {
  if (par === undefined) {
    const rolls = outcomes(Array<number>(DICE).fill(1), NUMBERS);
    // The order of the dice changes nothing, so only 126 of the 1,296 rolls need weighing.
    const worths = new Map<string, number>();
    let total = 0;
    for (const roll of rolls) {
      const faces = roll.toSorted((a, b) => a - b).join('');
      const worth = worths.get(faces) ?? bestChoice(roll).worth;
      worths.set(faces, worth);
      total += worth;
    }
    par = total / rolls.length / WAYS;
  }
  return par;
}
