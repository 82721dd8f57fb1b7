/** Where a game's results count. */
export interface TallyScope {
  /** A server, or a channel that is in none. */
  readonly scope: string;
  /** A thread's parent, not the thread. */
  readonly channelId: string;
}

export const keys = {
  tally: ({ scope, channelId }: TallyScope, tally: string, userId: string): string =>
    `tally:${scope}:${channelId}:${tally}:${userId}`,
  record: (scope: string, userId: string): string => `record:${scope}:${userId}`,
  pair: (scope: string, kind: string, userIds: readonly string[]): string =>
    `pair:${scope}:${kind}:${userIds.toSorted().join(':')}`,
  season: (guildId: string, month: string): string => `season:${guildId}:${month}`,
  earnings: (guildId: string, month: string, userId: string): string =>
    `points:${guildId}:${month}:${userId}`,
  /** `of` is a month, or a tournament's id. */
  podium: (guildId: string, of: string): string => `podium:${guildId}:${of}`,
};

export const rankings = {
  standings: (channelId: string, tally: string): string => `standings:${channelId}:${tally}`,
  leaders: (scope: string, kind: string): string => `leaders:${scope}:${kind}`,
  season: (guildId: string, month: string): string => `table:${guildId}:${month}`,
  /** Its members are the keys of podiums, newest first. */
  hall: (guildId: string): string => `hall:${guildId}`,
};

/** Rankings whose members are keys. `/forget-me` and `/reset` find documents through them. */
export const indexes = {
  ofPerson: (userId: string): string => `of:${userId}`,
  channelTallies: (channelId: string): string => `channel:${channelId}`,
  tallies: (scope: string): string => `tallies:${scope}`,
  records: (scope: string): string => `records:${scope}`,
  settings: (scope: string): string => `settings:${scope}`,
  seasons: (guildId: string): string => `seasons:${guildId}`,
};
