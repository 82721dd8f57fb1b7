import { legOf, legsOf, pointsOver, restedAt } from '../meetings.ts';
import { mayPlace, type Pair, type Slot, type Tournament } from '../state.ts';
import type { Format } from './format.ts';

/** How often a level pairing plays on, by its games, before the higher seed goes through. */
export const TIE_BREAKS = { 1: 1, 2: 2 } as const;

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

/** How many rounds before the final a slot is played. */
export function depthOf(slot: number): number {
  return Math.floor(Math.log2(slot));
}

/** Who goes through, or else the leg that is to be played next. */
function verdictOn(tournament: Tournament, high: number, low: number): Slot | { leg: number } {
  const { entrants, games = 1 } = tournament;
  if (low >= entrants.length) return { winner: high, how: 'bye' };
  if (entrants[low]?.left) return { winner: high, how: 'forfeit' };
  if (entrants[high]?.left) return { winner: low, how: 'forfeit' };
  const done = legsOf(tournament, high, low);
  for (let leg = 0; leg < games * (1 + TIE_BREAKS[games]); leg++) {
    const result = done.find((each) => (each.leg ?? 0) === leg);
    if (!result) return { leg };
    // Nobody should wait out the clock twice for someone who is away.
    if (result.isNoShow && !result.ruling)
      return { winner: result.winner === 'red' ? result.red : result.black, how: 'forfeit' };
    const soFar = done.filter((each) => (each.leg ?? 0) <= leg);
    const lead = pointsOver(soFar, high) - pointsOver(soFar, low);
    if (lead === 0 || (leg + 1) % games !== 0) continue;
    const isRuled = soFar.some(({ ruling }) => ruling);
    const how = isRuled ? 'ruling' : leg < games ? 'play' : 'tieBreak';
    return { winner: lead > 0 ? high : low, how };
  }
  return { winner: high, how: 'seed' };
}

export const knockout: Format = {
  name: 'knockout',
  usualGames: 2,
  bracket: bracketOf,

  pair(tournament, now) {
    const [bracket, slots] = [bracketOf(tournament), { ...tournament.slots }];
    const { entrants } = tournament;
    const busy = new Set(tournament.pairings.flatMap(({ red, black }) => [red, black]));
    const pairs: Pair[] = [];
    let pairAt: number | undefined;
    for (let slot = bracket.length / 2 - 1; slot >= 1; slot--) {
      const [one, other] = [bracket[2 * slot], bracket[2 * slot + 1]];
      if (bracket[slot] !== undefined || one === undefined || other === undefined) continue;
      if (busy.has(one) || busy.has(other)) continue;
      const [high, low] = [Math.min(one, other), Math.max(one, other)];
      const verdict = verdictOn(tournament, high, low);
      if ('winner' in verdict) {
        slots[slot] = verdict;
        bracket[slot] = verdict.winner;
        continue;
      }
      // Someone who came this far by forfeits moves first, and so can show that they are here.
      const isLowUnseen = entrants[high]?.hasMoved && !entrants[low]?.hasMoved;
      const [opener, second] = isLowUnseen ? [low, high] : [high, low];
      const pair = { ...legOf(tournament, opener, second, verdict.leg), slot };
      const at = restedAt(tournament, pair);
      if (at <= now) pairs.push(pair);
      else pairAt = Math.min(at, pairAt ?? at);
    }
    return { tournament: { ...tournament, slots, pairAt }, pairs };
  },

  afterRuling(tournament, { slot = 0, red, black }) {
    const settled = tournament.slots[slot];
    if (!settled) return { tournament, overturned: [] };
    const verdict = verdictOn(tournament, Math.min(red, black), Math.max(red, black));
    if ('winner' in verdict && verdict.winner === settled.winner)
      return {
        tournament: { ...tournament, slots: { ...tournament.slots, [slot]: verdict } },
        overturned: [],
      };
    const path = Array.from({ length: depthOf(slot) + 1 }, (_, up) => slot >> up);
    const isLater = (pair: Pair): boolean => path.indexOf(pair.slot ?? 0) > 0;
    const stands = tournament.results.filter(({ ruling }) => ruling?.decision !== 'replay');
    if (stands.some(isLater)) return undefined;
    const slots = Object.entries(tournament.slots).filter(([at]) => !path.includes(Number(at)));
    return {
      tournament: { ...tournament, slots: Object.fromEntries(slots) },
      overturned: tournament.pairings.filter(isLater),
    };
  },

  isDecided: ({ slots }) => slots[1] !== undefined,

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
