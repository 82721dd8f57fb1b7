import { openingFor } from '../meetings.ts';
import { seats } from '../results.ts';
import { type Pair, type Result, type Tournament, withEntrant } from '../state.ts';
import { byPoints } from './by-points.ts';
import type { Format, Standing } from './format.ts';

/** Time to see how a game ended, and to press Pause on its board. */
export const REST_MS = 15_000;
/** Two who have just played each other wait this long for someone else to come free. */
const WAIT_FOR_OTHERS_MS = 45_000;
/** Each recent game between two players weighs as much as this gap in their points. */
const REPEAT_WEIGHT = 6;

export const arena: Format = {
  name: 'arena',
  isTimed: true,
  ...byPoints,

  pair(tournament, now) {
    const active =
      tournament.phase === 'playing'
        ? byPoints.standings(tournament).filter(({ isPaused }) => !isPaused)
        : [];
    const busy = new Set(tournament.pairings.flatMap(({ red, black }) => [red, black]));
    const { waiting, starting } = replaysIn(tournament, active, busy);
    const isHeld = (seed: number): boolean =>
      [...waiting, ...starting].some((game) => seats(game, seed));
    const free = active.filter(({ seed }) => !busy.has(seed) && !isHeld(seed));
    const restedAt = ({ games, freeSince }: Standing): number =>
      games > 0 ? freeSince + REST_MS : 0;
    const mayMeetAt = (a: Standing, b: Standing): number =>
      active.length > 2 && (a.met.at(-1) === b.seed || b.met.at(-1) === a.seed)
        ? Math.max(a.freeSince, b.freeSince) + WAIT_FOR_OTHERS_MS
        : Math.max(restedAt(a), restedAt(b));

    const pairs: Pair[] = starting.map(({ red, black, opening }) => ({ red, black, opening }));
    let pairAt = Infinity;
    for (let player = free.shift(); player; player = free.shift()) {
      const own = player;
      const gap = (other: Standing): number =>
        Math.abs(own.points - other.points) +
        REPEAT_WEIGHT * own.met.filter((seed) => seed === other.seed).length;
      const [opponent] = free
        .filter((other) => mayMeetAt(own, other) <= now)
        .sort((a, b) => gap(a) - gap(b));
      if (!opponent) {
        pairAt = Math.min(pairAt, ...free.map((other) => mayMeetAt(own, other)));
        continue;
      }
      free.splice(free.indexOf(opponent), 1);
      // Red goes to whoever has had it less, and among equals to the one who is behind.
      const [red, black] = own.reds < opponent.reds ? [own, opponent] : [opponent, own];
      const opening = openingFor(tournament, tournament.gamesMade + pairs.length);
      pairs.push({ red: red.seed, black: black.seed, opening });
    }
    const replays = waiting.length > 0 ? waiting.map(({ number }) => number) : undefined;
    return {
      tournament: { ...tournament, replays, pairAt: pairAt === Infinity ? undefined : pairAt },
      pairs,
    };
  },

  // Someone who is away must not be given to one opponent after another.
  afterGame: (tournament, result) => {
    const { red, black, winner, isNoShow } = result;
    const noted = withReplay(tournament, result);
    return isNoShow
      ? withEntrant(noted, winner === 'red' ? black : red, () => ({ isPaused: true }))
      : noted;
  },

  afterRuling: (tournament, result) => ({
    tournament: withReplay(tournament, result),
    overturned: [],
  }),

  isDecided: ({ phase, pairings }) => phase === 'closing' && pairings.length === 0,
};

function withReplay(tournament: Tournament, { number, ruling }: Result): Tournament {
  const { replays = [] } = tournament;
  return ruling?.decision === 'replay'
    ? { ...tournament, replays: [...replays, number] }
    : tournament;
}

/** A replay starts once both of its players are free. It lapses if one has paused or left. */
function replaysIn(
  { replays = [], results }: Tournament,
  active: readonly Standing[],
  busy: ReadonlySet<number>,
): Record<'waiting' | 'starting', Result[]> {
  const [waiting, starting]: [Result[], Result[]] = [[], []];
  for (const game of replays.flatMap((n) => results.find(({ number }) => number === n) ?? [])) {
    if (active.filter(({ seed }) => seats(game, seed)).length < 2) continue;
    const isTaken = (seed: number): boolean =>
      busy.has(seed) || starting.some((other) => seats(other, seed));
    (isTaken(game.red) || isTaken(game.black) ? waiting : starting).push(game);
  }
  return { waiting, starting };
}
