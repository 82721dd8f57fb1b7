import { legOf, legsOf, restedAt } from '../meetings.ts';
import { seats } from '../results.ts';
import type { Invite, Pair, Tournament } from '../state.ts';
import { byPoints } from './by-points.ts';
import type { Format } from './format.ts';

/** Any more, and the crosstable is wider than a phone. */
const MOST_PLAYERS = 12;

/** The game that two players have yet to start, if any. */
export function gameOwed(tournament: Tournament, one: number, other: number): Pair | undefined {
  const { entrants, pairings, games = 1 } = tournament;
  const isIn = (seed: number): boolean => entrants[seed] !== undefined && !entrants[seed].left;
  if (one === other || !isIn(one) || !isIn(other)) return undefined;
  if (pairings.some((pairing) => seats(pairing, one) && seats(pairing, other))) return undefined;
  const done = legsOf(tournament, one, other).filter(
    ({ winner, ruling }) => ruling || winner !== 'unshown',
  );
  const leg = [0, 1].slice(0, games).find((each) => !done.some((result) => result.leg === each));
  if (leg === undefined) return undefined;
  // As in a Berger table, which gives everyone each colour as evenly as can be.
  const [high, low] = [Math.min(one, other), Math.max(one, other)];
  return (high + low) % 2 === 1
    ? legOf(tournament, high, low, leg)
    : legOf(tournament, low, high, leg);
}

export function inviteOf({ invites }: Tournament, from: number, to: number): Invite | undefined {
  return invites?.find((invite) => invite.from === from && invite.to === to);
}

export function withInvite(tournament: Tournament, invite: Invite): Tournament {
  const old = inviteOf(tournament, invite.from, invite.to);
  const others = tournament.invites?.filter((each) => each !== old) ?? [];
  return { ...tournament, invites: [...others, { ...old, ...invite }] };
}

/** Only daily games can be played side by side. */
export function isBusy({ terms, pairings }: Tournament, seed: number): boolean {
  return !terms.isDaily && pairings.some((pairing) => seats(pairing, seed));
}

/** A round robin. No game starts until both of its players have asked for it. */
export const league: Format = {
  name: 'league',
  usualGames: 1,
  mostPlayers: MOST_PLAYERS,
  isSelfPaced: true,
  ...byPoints,

  pair(tournament, now) {
    const { phase, terms } = tournament;
    let invites = phase === 'playing' ? (tournament.invites ?? []) : [];
    const pairs: Pair[] = [];
    let pairAt: number | undefined;
    const stands = (from: number, to: number): boolean =>
      invites.some((each) => each.from === from && each.to === to && now < each.until);
    for (const { from, to } of invites) {
      const pair = stands(from, to) && stands(to, from) && gameOwed(tournament, from, to);
      if (!pair || isBusy(tournament, from) || isBusy(tournament, to)) continue;
      const at = restedAt(tournament, pair);
      if (at > now) {
        pairAt = Math.min(at, pairAt ?? at);
        continue;
      }
      pairs.push(pair);
      // Nobody is called to a second live game by an offer that they made before the first.
      const isSpent = (invite: Invite): boolean =>
        seats(pair, invite.from) && (!terms.isDaily || seats(pair, invite.to));
      invites = invites.map((invite) => (isSpent(invite) ? { ...invite, until: 0 } : invite));
    }
    return { tournament: { ...tournament, invites, pairAt }, pairs };
  },

  // The second game of a pair follows by itself, unless someone was away for the first.
  afterGame(tournament, { red, black, isNoShow, winner, ruling }, now) {
    if (isNoShow || winner === 'unshown' || ruling || !gameOwed(tournament, red, black))
      return tournament;
    const until = now + inviteLife(tournament);
    const asked = withInvite(tournament, { from: red, to: black, until });
    return withInvite(asked, { from: black, to: red, until });
  },

  isDecided(tournament) {
    const { phase, pairings, entrants } = tournament;
    const seeds = [...entrants.keys()];
    const isOwed = (one: number): boolean =>
      seeds.slice(0, one).some((other) => gameOwed(tournament, one, other));
    return pairings.length === 0 && (phase === 'closing' || !seeds.some(isOwed));
  },
};

/** As long as a challenge would stand, and never too short to answer a ping. */
export function inviteLife({ terms }: Tournament): number {
  return Math.max(terms.idleSeconds, 60) * 1000;
}
