import { isDeepStrictEqual } from 'node:util';

type Counts = Record<string, number>;

export interface Earned {
  guildId: string;
  channelId: string;
  userId: string;
  tally: string;
  name: string;
}

/** The auditor's own tallies and records, and which of them the commit in hand must have changed. */
export class Books {
  private readonly expected = new Map<string, Record<string, Counts>>();
  private touched = new Set<string>();
  private rated: string[] = [];

  add({ guildId, channelId, userId, tally, name }: Earned) {
    this.count(`tally:${guildId}:${channelId}:${tally}:${userId}`, 'counts', name);
    this.count(`record:${guildId}:${userId}`, tally, name);
  }

  addDuel(guildId: string, ids: string[], winnerId: string | undefined, isRated: boolean) {
    this.count(
      `pair:${guildId}:connect4:${ids.toSorted().join(':')}`,
      'results',
      winnerId ?? 'ties',
    );
    if (isRated) this.rated.push(...ids.map((id) => `record:${guildId}:${id}`));
  }

  /** The keys that differ from what the games so far add up to. */
  settle(
    before: ReadonlyMap<string, string | undefined>,
    written: Iterable<string>,
    stored: Map<string, string>,
  ) {
    const keys = [...written].filter((key) => /^(tally|record|pair):/.test(key));
    const wrong = [...new Set([...keys, ...this.touched])].filter((key) => {
      const { counts, results, form } = JSON.parse(stored.get(key) ?? '{}');
      if (!key.startsWith('record')) {
        return !isDeepStrictEqual(counts ? { counts } : { results }, this.expected.get(key));
      }
      const oldRating = JSON.parse(before.get(key) ?? '{}').form?.connect4?.rating;
      const ratingMoved = !isDeepStrictEqual(form?.connect4?.rating, oldRating);
      return (
        !isDeepStrictEqual(counts, this.expected.get(key)) ||
        ratingMoved !== this.rated.includes(key)
      );
    });
    this.touched = new Set();
    this.rated = [];
    return wrong;
  }

  private count(key: string, group: string, name: string) {
    const groups = this.expected.get(key) ?? {};
    groups[group] = { ...groups[group], [name]: (groups[group]?.[name] ?? 0) + 1 };
    this.expected.set(key, groups);
    this.touched.add(key);
  }
}
