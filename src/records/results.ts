import type { Person } from '../ui/person.ts';
import type { MessageKey, Phrase, Text, Ui } from '../ui/text.ts';

export type Counts = Readonly<Record<string, number>>;

/** One table of standings. */
export interface Tally {
  /** Part of stored keys, so it never changes and no two games share it. */
  readonly name: string;
  readonly title: MessageKey;
  /** Orders the standings, highest first. */
  rank(counts: Counts): number;
  standing(counts: Counts): Text;
  /** More lines, for a player's own stats. */
  details?(counts: Counts, ui: Ui): string[];
  /** Whether the highest rank of a single game is worth keeping. */
  readonly keepsBest?: boolean;
  /** A second way to rank a server's players by the same counts. */
  readonly leaderboard?: {
    /** It is in buttons and in the ranking's key, so it never changes. */
    readonly name: string;
    readonly title: MessageKey;
    /** Undefined for someone who has not earned a place yet. */
    rank(counts: Counts): number | undefined;
    standing(counts: Counts): Text;
    noPlace(player: Phrase, counts: Counts): Text;
  };
}

export interface Score {
  readonly player: Person;
  readonly tally: Tally;
  readonly counts: Counts;
}

/** The result of a game between two people. */
export interface Duel {
  /** In the order in which they move. */
  readonly players: readonly [Person, Person];
  readonly winner: Person | undefined;
  readonly isRated: boolean;
  /** It was given up almost at once, as a second account would do. */
  readonly isShort: boolean;
}

/** What a game tells the records. */
export interface Results<State = unknown> {
  /** The first is the main one, which the leaderboard ranks by unless the game has a `duel`. */
  readonly tallies: readonly [Tally, ...Tally[]];
  /** Each player's totals in this game so far. Whatever a step adds to them goes into the tallies. */
  scores(state: State): readonly Score[];
  /** With this a game has streaks and ratings, and its leaderboard lists rated players only. */
  duel?(state: State): Duel | undefined;
}

export interface RecordedGame {
  readonly kind: string;
  readonly results: Results;
}

export function addCounts(base: Counts | undefined, other: Counts, times = 1): Counts {
  const sum = { ...base };
  for (const [name, amount] of Object.entries(other)) sum[name] = (sum[name] ?? 0) + times * amount;
  return sum;
}
