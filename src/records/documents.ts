import type { DocumentKind, Listing } from '../store/document.ts';
import { isInOwnBucket } from '../store/store.ts';
import { wakeOfRecord } from './idle.ts';
import { indexes, rankings } from './keys.ts';
import { rankOf } from './rating.ts';
import type { RecordedGame } from './results.ts';
import {
  type PairRecord,
  type PlayerRecord,
  pairSchema,
  recordSchema,
  type Standing,
  standingSchema,
} from './schemas.ts';

export interface RecordKinds {
  readonly tally: DocumentKind<Standing>;
  readonly record: DocumentKind<PlayerRecord>;
  readonly pair: DocumentKind<PairRecord>;
}

/** The games say how their players are ranked. */
export function recordKinds(games: readonly RecordedGame[]): RecordKinds {
  const tallies = games.flatMap(({ results }) => results.tallies);
  return {
    tally: {
      prefix: 'tally',
      format: 1,
      schema: standingSchema,
      belongsAt: isInOwnBucket(/^tally:\d+:\d+:[^:]+:\d+$/),
      listings(key) {
        const [, scope = '', channelId = '', name = '', member = ''] = key.split(':');
        const tally = tallies.find((candidate) => candidate.name === name);
        return [
          ...inIndexes(
            key,
            indexes.ofPerson(member),
            indexes.tallies(scope),
            indexes.channelTallies(channelId),
          ),
          {
            ranking: rankings.standings(channelId, name),
            member,
            score: ({ counts }) => tally?.rank(counts),
          },
        ];
      },
    },
    record: {
      prefix: 'record',
      format: 2,
      upgrade(_from, value) {
        const { form, ...rest } = value as { form: unknown };
        return { ...rest, duels: form };
      },
      schema: recordSchema,
      wakeAt: wakeOfRecord,
      belongsAt: isInOwnBucket(/^record:\d+:\d+$/),
      listings(key) {
        const [, scope = '', member = ''] = key.split(':');
        const leaderboards = games.map((game) => ({
          ranking: rankings.leaders(scope, game.kind),
          member,
          score: (record: PlayerRecord) => leaderboardScore(game, record),
        }));
        const further = tallies.flatMap(({ name, leaderboard }) =>
          leaderboard
            ? {
                ranking: rankings.leaders(scope, leaderboard.name),
                member,
                score: ({ counts }: PlayerRecord) => leaderboard.rank(counts[name] ?? {}),
              }
            : [],
        );
        return [
          ...inIndexes(key, indexes.ofPerson(member), indexes.records(scope)),
          ...leaderboards,
          ...further,
        ];
      },
    },
    pair: pairKind,
  };
}

export const pairKind: DocumentKind<PairRecord> = {
  prefix: 'pair',
  format: 1,
  schema: pairSchema,
  belongsAt: isInOwnBucket(/^pair:\d+:[^:]+:\d+:\d+$/),
  listings(key) {
    const [, scope = '', , ...userIds] = key.split(':');
    return inIndexes(key, ...userIds.map(indexes.ofPerson), indexes.records(scope));
  },
};

function inIndexes(key: string, ...names: string[]): Listing<object>[] {
  return names.map((ranking) => ({ ranking, member: key }));
}

/** A game between people ranks by rating, and any other by its first tally. */
function leaderboardScore(
  { kind, results }: RecordedGame,
  record: PlayerRecord,
): number | undefined {
  const { rating, isAway } = record.duels[kind] ?? {};
  if (results.duel) return rating && !isAway ? rankOf(rating) : undefined;
  const [tally] = results.tallies;
  const counts = record.counts[tally.name];
  return counts && tally.rank(counts);
}
