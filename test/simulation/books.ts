import { isDeepStrictEqual } from 'node:util';

type Counts = Record<string, number>;

export interface Earned {
  guildId: string;
  channelId: string;
  userId: string;
  tally: string;
  counts: Counts;
}

export interface Duel {
  guildId: string;
  ids: string[];
  winnerId: string | undefined;
  /** It was given up in under ten moves. */
  isShort: boolean;
  isUnchecked?: boolean;
}

/** For one pair. No seed lasts past its first midnight. */
const RATED_A_DAY = { all: 10, short: 2 };

/** A count of nought may be stored or left out. */
function withoutNoughts(groups: Record<string, Counts> = {}) {
  const entries = Object.entries(groups).flatMap(([group, counts]) =>
    Object.entries(counts).map(([name, amount]) => [`${group} ${name}`, amount]),
  );
  return Object.fromEntries(entries.filter(([, amount]) => amount !== 0));
}

/** The auditor's own tallies and records, and which of them the commit in hand must have changed. */
export class Books {
  /** Those who have asked to be forgotten, whose documents alone may be deleted. */
  readonly leavers = new Set<string>();
  private readonly expected = new Map<string, Record<string, Counts>>();
  private readonly ratedGames = new Map<string, typeof RATED_A_DAY>();
  private touched = new Set<string>();
  private rated: string[] = [];
  private unrated: string[] = [];

  add({ guildId, channelId, userId, tally, counts }: Earned) {
    this.count(`tally:${guildId}:${channelId}:${tally}:${userId}`, 'counts', counts);
    this.count(`record:${guildId}:${userId}`, tally, counts);
  }

  addDuel({ guildId, ids, winnerId, isShort, isUnchecked }: Duel) {
    const key = `pair:${guildId}:connect4:${ids.toSorted().join(':')}`;
    this.count(key, 'results', { [winnerId ?? 'ties']: 1 });
    const { all, short } = this.ratedGames.get(key) ?? { all: 0, short: 0 };
    if (isUnchecked || all === RATED_A_DAY.all || (isShort && short === RATED_A_DAY.short)) return;
    this.ratedGames.set(key, { all: all + 1, short: short + Number(isShort) });
    this.rated.push(...ids.map((id) => `record:${guildId}:${id}`));
  }

  /** After a ruling on a finished game. `winnerAt` is -1 for a tie. */
  takeBack(channelId: string, game: { guildId: string; ids: string[]; winnerAt: number }) {
    const { guildId, ids, winnerAt } = game;
    const lessen = (key: string, group: string, name: string) =>
      this.expected.has(key) && this.count(key, group, { [name]: -1 });
    for (const [at, id] of ids.entries()) {
      const outcome = winnerAt < 0 ? 'ties' : winnerAt === at ? 'wins' : 'losses';
      lessen(`tally:${guildId}:${channelId}:connect4:${id}`, 'counts', outcome);
      lessen(`record:${guildId}:${id}`, 'connect4', outcome);
      this.unrated.push(`record:${guildId}:${id}`);
    }
    lessen(
      `pair:${guildId}:connect4:${ids.toSorted().join(':')}`,
      'results',
      ids[winnerAt] ?? 'ties',
    );
  }

  /** The keys that differ from what the games so far add up to. */
  settle(
    before: ReadonlyMap<string, string | undefined>,
    written: Iterable<string>,
    stored: Map<string, string>,
  ) {
    const keys = [...written].filter((key) => /^(tally|record|pair):/.test(key));
    const wrong = [...new Set([...keys, ...this.touched])].filter((key) => {
      const isForgotten = !stored.has(key) && key.split(':').some((id) => this.leavers.has(id));
      if (!isForgotten || this.touched.has(key))
        return !this.isRight(key, before.get(key), stored.get(key));
      this.expected.delete(key);
      this.ratedGames.delete(key);
      return false;
    });
    this.touched = new Set();
    this.rated = [];
    this.unrated = [];
    return wrong;
  }

  private isRight(key: string, before = '{}', after = '{}') {
    const { counts, results, duels } = JSON.parse(after);
    const isRecord = key.startsWith('record:');
    const found = isRecord ? counts : counts ? { counts } : results && { results };
    if (!isDeepStrictEqual(withoutNoughts(found), withoutNoughts(this.expected.get(key))))
      return false;
    // Idle time widens a deviation as it is read, so only a rated game changes what is stored.
    const [was, is] = [JSON.parse(before).duels?.connect4, duels?.connect4];
    const hasMoved = !isDeepStrictEqual(is?.rating, was?.rating);
    if (this.unrated.includes(key)) return is?.ratedAt === was?.ratedAt;
    if (!this.rated.includes(key)) return !hasMoved && is?.ratedAt === was?.ratedAt;
    return hasMoved && is.ratedAt !== undefined && !is.isAway;
  }

  private count(key: string, group: string, gained: Counts) {
    const groups = this.expected.get(key) ?? {};
    const counts = { ...groups[group] };
    for (const [name, amount] of Object.entries(gained))
      counts[name] = (counts[name] ?? 0) + amount;
    this.expected.set(key, { ...groups, [group]: counts });
    this.touched.add(key);
  }
}
