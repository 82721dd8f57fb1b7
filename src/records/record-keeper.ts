import { dayOf } from '../base/days.ts';
import type { DocumentKind } from '../store/document.ts';
import type { Transaction } from '../store/transaction.ts';
import { isUser, type Person, userIds } from '../ui/person.ts';
import type { RecordKinds } from './documents.ts';
import { ratingAt } from './idle.ts';
import { keys, type TallyScope } from './keys.ts';
import { isProvisional, NEWCOMER, type Rating, type RatingChanges, rate } from './rating.ts';
import { addCounts, type Counts, type Duel, type RecordedGame, type Score } from './results.ts';
import type { DuelRecord, PlayerRecord } from './schemas.ts';

export const RATED_GAMES_A_DAY = 10;
const SHORT_GAMES_A_DAY = 2;

/** The documents that a game's results go into. */
export function keysOfResults(
  { kind, results }: RecordedGame,
  state: unknown,
  where: TallyScope,
): string[] {
  const players = results.duel?.(state)?.players;
  return [
    ...results
      .scores(state)
      .flatMap(({ player, tally }) =>
        isUser(player)
          ? [keys.tally(where, tally.name, player.id), keys.record(where.scope, player.id)]
          : [],
      ),
    ...(players ? [keys.pair(where.scope, kind, userIds(players))] : []),
  ];
}

/** Adds one game's results to the records. It shares the game's commit, so all of it counts, once. */
export class RecordKeeper {
  constructor(
    private readonly kinds: RecordKinds,
    private readonly transaction: Transaction,
    private readonly where: TallyScope,
  ) {}

  /** Adds what one step has added to each player's score. */
  async addScores(before: readonly Score[], after: readonly Score[]): Promise<void> {
    const { kinds, transaction } = this;
    for (const { player, tally, counts: total } of after) {
      const earlier = before.find((old) => old.player.id === player.id && old.tally === tally);
      const gained = addCounts(total, earlier?.counts ?? {}, -1);
      if (!isUser(player) || Object.values(gained).every((amount) => amount === 0)) continue;
      const key = keys.tally(this.where, tally.name, player.id);
      await transaction.load([key, keys.record(this.where.scope, player.id)]);
      await transaction.unlessCorrupt(async () => {
        const standing = await transaction.get(kinds.tally, key);
        const counts = addCounts(standing?.counts, gained);
        transaction.put(kinds.tally, key, { ...standing, name: player.name, counts });
      });
      await this.update(player, ({ counts }) => {
        counts[tally.name] = addCounts(counts[tally.name], gained);
      });
    }
  }

  /** Returns what to say of the players' ratings, if the game was rated. */
  async addEnding(
    { kind, results }: RecordedGame,
    state: unknown,
    now: number,
  ): Promise<RatingChanges | undefined> {
    for (const { player, tally, counts } of results.scores(state)) {
      if (!tally.keepsBest || !isUser(player)) continue;
      await this.update(player, ({ best }) => {
        best[tally.name] = Math.max(best[tally.name] ?? -Infinity, tally.rank(counts));
      });
    }
    const duel = results.duel?.(state);
    return duel && this.transaction.unlessCorrupt(() => this.addDuel(kind, duel, now));
  }

  /** Undoes a finished game as far as can be. Ratings and streaks that have followed from it stay. */
  async takeBack(
    { kind, results }: RecordedGame,
    state: unknown,
    { ratings: changes, endedAt }: { ratings?: RatingChanges; endedAt?: number },
  ): Promise<void> {
    const { kinds, transaction, where } = this;
    const duel = results.duel?.(state);
    // Whatever has been reset or forgotten since is not made again.
    const amend = <Value extends object>(
      of: DocumentKind<Value>,
      key: string,
      change: (stored: Value) => Partial<Value>,
    ): Promise<void> =>
      transaction.unlessCorrupt(async () => {
        const stored = await transaction.get(of, key);
        if (stored) transaction.put(of, key, { ...stored, ...change(stored) });
      });
    for (const { player, tally, counts: won } of results.scores(state)) {
      if (!isUser(player)) continue;
      const seat = duel?.players.findIndex(({ id }) => id === player.id) ?? -1;
      const gained = (Array.isArray(changes) && changes[seat]?.change) || 0;
      await amend(kinds.tally, keys.tally(where, tally.name, player.id), ({ counts }) => ({
        counts: without(counts, won),
      }));
      await amend(kinds.record, keys.record(where.scope, player.id), ({ counts, duels }) => {
        const [own, left] = [duels[kind], without(counts[tally.name], won)];
        if (!own) return { counts: { ...counts, [tally.name]: left } };
        const undone = {
          ...own,
          rating: own.rating && { ...own.rating, rating: own.rating.rating - gained },
          streak: own.ratedAt === endedAt ? own.streak - Math.sign(own.streak) : own.streak,
          bestStreak: Math.min(own.bestStreak, left.wins ?? 0),
        };
        return { counts: { ...counts, [tally.name]: left }, duels: { ...duels, [kind]: undone } };
      });
    }
    if (!duel?.players.every(isUser)) return;
    await amend(kinds.pair, keys.pair(where.scope, kind, userIds(duel.players)), (pair) => ({
      results: without(pair.results, { [duel.winner?.id ?? 'ties']: 1 }),
    }));
  }

  async recordOf({ id, name }: Person): Promise<PlayerRecord> {
    const stored = await this.transaction.get(this.kinds.record, keys.record(this.where.scope, id));
    return { counts: {}, best: {}, duels: {}, ...stored, name };
  }

  private async addDuel(kind: string, duel: Duel, now: number): Promise<RatingChanges | undefined> {
    const { players, winner } = duel;
    const ratingOf = async (player: Person): Promise<Rating> =>
      ratingAt((await this.recordOf(player)).duels[kind], now) ?? NEWCOMER;
    const ratings = [await ratingOf(players[0]), await ratingOf(players[1])] as const;
    const cap = await this.addToPair(kind, duel, dayOf(now));
    const isRated = duel.isRated && !cap;

    const changes = [];
    for (const own of [0, 1] as const) {
      const [before, opponent] = [ratings[own], ratings[own === 0 ? 1 : 0]];
      const points = winner ? Number(winner.id === players[own].id) : 0.5;
      const after = rate(before, [{ opponent, points }]);
      await this.update(players[own], ({ duels }) => {
        duels[kind] = {
          ...withStreak(duels[kind], points),
          ...(isRated && { rating: after, ratedAt: now, isAway: undefined }),
        };
      });
      const rating = Math.round(after.rating);
      const change = rating - Math.round(before.rating);
      changes.push({ rating, change, isProvisional: isProvisional(after) });
    }
    return isRated ? changes : cap;
  }

  /** Counts a game between two players. Returns the daily cap that keeps it from being rated, if any. */
  private async addToPair(
    kind: string,
    { players, winner, isRated, isShort }: Duel,
    day: number,
  ): Promise<RatingChanges | undefined> {
    const key = keys.pair(this.where.scope, kind, [players[0].id, players[1].id]);
    const pair = await this.transaction.get(this.kinds.pair, key);
    const { ratedThatDay = 0, shortThatDay = 0 } = pair?.day === day ? pair : {};
    let cap: RatingChanges | undefined;
    if (isShort && shortThatDay >= SHORT_GAMES_A_DAY)
      cap = { dailyCap: SHORT_GAMES_A_DAY, isShort };
    else if (ratedThatDay >= RATED_GAMES_A_DAY) cap = { dailyCap: RATED_GAMES_A_DAY };
    const isCounted = isRated && !cap;
    this.transaction.put(this.kinds.pair, key, {
      ...pair,
      results: addCounts(pair?.results, { [winner?.id ?? 'ties']: 1 }),
      wentFirst: players[0].id,
      day,
      ratedThatDay: ratedThatDay + Number(isCounted),
      shortThatDay: shortThatDay + Number(isCounted && isShort),
    });
    return isRated ? cap : undefined;
  }

  private async update(player: Person, change: (record: PlayerRecord) => void): Promise<void> {
    const record = await this.transaction.unlessCorrupt(() => this.recordOf(player));
    if (!record) return;
    change(record);
    this.transaction.put(this.kinds.record, keys.record(this.where.scope, player.id), record);
  }
}

function without(counts: Counts | undefined, taken: Counts): Counts {
  return Object.fromEntries(
    Object.entries(addCounts(counts, taken, -1)).filter(([, amount]) => amount > 0),
  );
}

function withStreak(duels: DuelRecord | undefined, points: number): DuelRecord {
  const direction = 2 * points - 1;
  const continued = Math.sign(duels?.streak ?? 0) === direction ? (duels?.streak ?? 0) : 0;
  const streak = continued + direction;
  return { ...duels, streak, bestStreak: Math.max(duels?.bestStreak ?? 0, streak) };
}
