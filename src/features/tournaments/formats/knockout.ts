import { mayPlace, type Pair, type Tournament } from '../state.ts';
import type { Format } from './format.ts';

/** After this many drawn games, the higher seed goes through. */
const MAX_DRAWS = 2;

/** The first round from top to bottom. The best seeds meet last, and a seed that nobody has is a bye. */
export function seedOrder(entrants: number): number[] {
  let order = [0, 1];
  while (order.length < entrants) {
    const size = 2 * order.length;
    order = order.flatMap((seed) => [seed, size - 1 - seed]);
  }
  return order;
}

/** Who stands at each place of the bracket: 1 is the champion, and the last half is the first round. */
function bracketOf({ entrants, slots }: Tournament): (number | undefined)[] {
  const firstRound = seedOrder(entrants.length);
  return [...firstRound.map((_, slot) => slots[slot]?.winner), ...firstRound];
}

export const knockout: Format = {
  name: 'knockout',
  bracket: bracketOf,

  pair(tournament) {
    const [bracket, slots] = [bracketOf(tournament), { ...tournament.slots }];
    const { entrants } = tournament;
    const cannotPlay = (seed: number): boolean => seed >= entrants.length || !!entrants[seed]?.left;
    const pairs: Pair[] = [];
    for (let slot = bracket.length / 2 - 1; slot >= 1; slot--) {
      const [one, other] = [bracket[2 * slot], bracket[2 * slot + 1]];
      const isSettled =
        bracket[slot] !== undefined || tournament.pairings.some((pairing) => pairing.slot === slot);
      if (isSettled || one === undefined || other === undefined) continue;
      const [high, low] = [Math.min(one, other), Math.max(one, other)];
      const draws = slots[slot]?.draws ?? 0;
      if (cannotPlay(high) || cannotPlay(low) || draws >= MAX_DRAWS) {
        bracket[slot] = cannotPlay(high) && !cannotPlay(low) ? low : high;
        slots[slot] = { draws, winner: bracket[slot] };
      } else {
        // Someone who came this far by forfeits moves first, and so can show that they are here.
        const isLowUnseen = entrants[high]?.hasMoved && !entrants[low]?.hasMoved;
        const red = slots[slot]?.nextRed ?? (isLowUnseen ? low : high);
        pairs.push({ slot, red, black: red === high ? low : high });
      }
    }
    return { tournament: { ...tournament, slots }, pairs };
  },

  // A game that could not be shown counts as drawn, so that it is tried again, but not for ever.
  afterGame(tournament, pairing, { winner }) {
    const { slot = 0 } = pairing;
    const draws = tournament.slots[slot]?.draws ?? 0;
    // With no winner named, `pair` puts through whoever was not removed while the result was on its way.
    const seed = winner === 'red' || winner === 'black' ? pairing[winner] : undefined;
    const result =
      seed === undefined || tournament.entrants[seed]?.left
        ? { draws: draws + 1, nextRed: pairing.black }
        : { draws, winner: seed };
    return { ...tournament, slots: { ...tournament.slots, [slot]: result } };
  },

  isDecided: ({ slots }) => slots[1]?.winner !== undefined,

  standings(tournament) {
    const bracket = bracketOf(tournament);
    const beaten = new Set(
      bracket.filter((seed, slot) => slot > 1 && (bracket[slot >> 1] ?? seed) !== seed),
    );
    return tournament.entrants.map((entrant, seed) => ({
      ...entrant,
      seed,
      place: seed + 1,
      isBeaten: beaten.has(seed),
    }));
  },

  // Those who went out in one round share a place: 1, 2, 3, 5, 9 and so on.
  places(tournament) {
    const bracket = bracketOf(tournament);
    return new Map(
      tournament.entrants.flatMap((entrant, seed) => {
        const depth = depthOf(bracket.indexOf(seed));
        return mayPlace(entrant) ? [[seed, depth === 0 ? 1 : 2 ** (depth - 1) + 1]] : [];
      }),
    );
  },

  roundOf: ({ entrants }, { slot = 1 }) =>
    depthOf(seedOrder(entrants.length).length) - depthOf(slot),
};

/** How many rounds before the final a slot is played. */
function depthOf(slot: number): number {
  return Math.floor(Math.log2(slot));
}
