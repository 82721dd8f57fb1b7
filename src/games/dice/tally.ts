import type { Counts, Score, Tally } from '../../records/results.ts';
import { text } from '../../ui/text.ts';
import { WAYS } from './odds.ts';
import { totalsOf } from './rules.ts';
import type { Seat } from './state.ts';

const ROUNDS_FOR_SKILL = 50;

export function netOf(hands: Counts): number {
  const { wins, losses } = totalsOf(hands);
  return wins - losses;
}

export const tally: Tally = {
  name: 'dice',
  title: 'dice.title',
  rank: netOf,
  keepsBest: true,
  standing(hands) {
    const { wins, losses, rounds } = totalsOf(hands);
    return text('dice.standing', { net: wins - losses, wins, losses, rounds });
  },
  details: ({ Quad = 0, Triple = 0, 'Two-Pair': twoPairs = 0, Junker = 0 }, { t }) => [
    t('dice.handCounts', { quads: Quad, triples: Triple, twoPairs, junkers: Junker }),
  ],
  // By what choices cost in an average round, so luck plays no part. Among equals, more rounds lead.
  leaderboard: {
    name: 'dice-skill',
    title: 'dice.skill.title',
    rank: ({ judged = 0, givenAway = 0 }) =>
      judged < ROUNDS_FOR_SKILL ? undefined : -givenAway / judged - 1e-9 / judged,
    standing: ({ judged: rounds = 1, givenAway = 0 }) =>
      text('dice.skill.standing', {
        cost: Math.round((100 * givenAway) / WAYS / rounds) / 100,
        rounds,
      }),
    noPlace: (player, { judged = 0 }) =>
      text('dice.skill.noPlace', {
        player,
        n: ROUNDS_FOR_SKILL - judged,
        rounds: ROUNDS_FOR_SKILL,
      }),
  },
};

/** `judged` counts the rounds that `givenAway` covers. Older tallies have rounds without either. */
export function scoreOf({ player, hands, givenAway = 0 }: Seat): Score {
  return { player, tally, counts: { ...hands, judged: totalsOf(hands).rounds, givenAway } };
}
