import { dayScore } from '../../../records/day-ranking.ts';
import { indexes, rankings } from '../../../records/keys.ts';
import type { Leaderboard } from '../../../records/leaderboard.ts';
import { rankOf, ratingInWords } from '../../../records/rating.ts';
import type { StatsSection } from '../../../records/stats-section.ts';
import type { DocumentKind } from '../../../store/document.ts';
import { isInOwnBucket } from '../../../store/store.ts';
import { text } from '../../../ui/text.ts';
import { type Puzzler, puzzlerSchema } from './state.ts';
import { puzzleStats } from './view.ts';

export function puzzlerKey(scope: string, userId: string): string {
  return `puzzles:${scope}:${userId}`;
}

export function solversRanking(scope: string, day: number): string {
  return `solvers:${scope}:${day}`;
}

export const puzzlerKind: DocumentKind<Puzzler> = {
  prefix: 'puzzles',
  format: 2,
  schema: puzzlerSchema,
  belongsAt: isInOwnBucket(/^puzzles:\d+:\d+$/),
  wakeAt: ({ reminder }) => reminder?.wakeAt,
  listings(key, puzzler) {
    const [, scope = '', member = ''] = key.split(':');
    return [
      { ranking: indexes.ofPerson(member), member: key },
      { ranking: indexes.records(scope), member: key },
      {
        ranking: rankings.leaders(scope, 'puzzle'),
        member,
        score: ({ solved, rating }) => (solved > 0 ? rankOf(rating) : undefined),
      },
      ...(puzzler?.results ?? []).map((result) => ({
        ranking: solversRanking(scope, result.day),
        member,
        score: () => dayScore(-result.tries, result),
      })),
    ];
  },
};

export const puzzleLeaderboard: Leaderboard<Puzzler> = {
  name: 'puzzle',
  title: text('puzzle.leaderboard'),
  kind: puzzlerKind,
  keyOf: puzzlerKey,
  scoreInWords: ({ rating, solved }) =>
    text('puzzle.standing', { rating: ratingInWords(rating), solved }),
  rated: { ratingOf: ({ rating }) => rating, toSettle: 'leaderboard.puzzlesToSettle' },
  noPlace: (player) => text('leaderboard.noPlace', { player, command: 'puzzle' }),
};

export const puzzleSection: StatsSection<Puzzler> = {
  kind: puzzlerKind,
  keyOf: puzzlerKey,
  view: (puzzler, ui, _now, _playerId, today) =>
    puzzler.solved > 0 ? [puzzleStats(puzzler, today, ui)] : [],
};
