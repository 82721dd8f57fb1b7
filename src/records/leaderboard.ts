import type { DocumentKind } from '../store/document.ts';
import { type MessageKey, type Phrase, type Text, text } from '../ui/text.ts';
import type { RecordKinds } from './documents.ts';
import { keys } from './keys.ts';
import { type Rating, ratingInWords } from './rating.ts';
import type { RecordedGame } from './results.ts';
import type { PlayerRecord } from './schemas.ts';

/** One of the rankings that `/leaderboard` can show. */
export interface Leaderboard<T extends { name: string } = { name: string }> {
  /** It is in buttons and in the ranking's key, so it never changes. */
  readonly name: string;
  /** For one whose ranking does not follow from its name. */
  readonly ranking?: string;
  readonly title: Text;
  readonly kind: DocumentKind<T>;
  keyOf(scope: string, userId: string): string;
  scoreInWords(value: T): Phrase;
  /** Set where players are ranked by a rating. */
  readonly rated?: {
    ratingOf(value: T): Rating | undefined;
    /** Tells a provisional player that `n` more results will settle their rating. */
    readonly toSettle: MessageKey;
    readonly isAgainstPeople?: boolean;
  };
  /** What someone who has no place must do to get one. */
  noPlace(player: Phrase, value: T | undefined): Text;
}

/** A game's main leaderboard, then any that its tallies add. */
export function gameLeaderboards(
  { kind, results }: RecordedGame,
  records: RecordKinds,
): Leaderboard<PlayerRecord>[] {
  const stored = { kind: records.record, keyOf: keys.record };
  const [tally] = results.tallies;
  const main: Leaderboard<PlayerRecord> = {
    ...stored,
    name: kind,
    title: text('leaderboard.title', { game: text(tally.title) }),
    scoreInWords({ duels, counts }) {
      const rating = duels[kind]?.rating;
      return rating ? ratingInWords(rating) : tally.standing(counts[tally.name] ?? {});
    },
    rated: {
      ratingOf: ({ duels }) => duels[kind]?.rating,
      toSettle: 'leaderboard.gamesToSettle',
      isAgainstPeople: true,
    },
    noPlace(player, record) {
      if (record?.duels[kind]?.isAway) return text('leaderboard.away', { player, command: kind });
      return text(results.duel ? 'leaderboard.noRatedPlace' : 'leaderboard.noPlace', {
        player,
        command: kind,
      });
    },
  };
  const further = results.tallies.flatMap(
    ({ name, leaderboard }): Leaderboard<PlayerRecord> | [] =>
      leaderboard
        ? {
            ...stored,
            name: leaderboard.name,
            title: text(leaderboard.title),
            scoreInWords: ({ counts }) => leaderboard.standing(counts[name] ?? {}),
            noPlace: (player, record) => leaderboard.noPlace(player, record?.counts[name] ?? {}),
          }
        : [],
  );
  return [main, ...further];
}
