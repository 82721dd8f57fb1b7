import type { Transaction } from '../store/transaction.ts';
import { isUser, type Person } from '../ui/person.ts';
import { keys } from './keys.ts';
import { addMonths, monthIn } from './months.ts';
import { earningsKind, openSeason, seasonKind } from './season-documents.ts';
import { type Earnings, pointsForPlace, pointsForSolve, withTournament } from './season-rule.ts';

export interface DailySolve {
  /** There are no seasons outside a server. */
  readonly guildId: string | undefined;
  readonly player: Person;
  readonly day: number;
  readonly tries: number;
}

export interface Finisher {
  readonly person: Person;
  /** Equals share one. */
  readonly place: number;
}

/** For the commit that solves a daily puzzle on its own day. Returns the points that it earns. */
export async function addDailySolve(
  transaction: Transaction,
  { guildId, player, day, tries }: DailySolve,
  zone: string,
  now: number,
): Promise<number> {
  if (!guildId) return 0;
  const month = await joinSeason(transaction, guildId, [player], zone, now);
  const earnings = await earningsOf(transaction, guildId, month, player);
  if (!earnings || day in earnings.puzzles) return 0;
  const points = pointsForSolve(tries);
  const puzzles = { ...earnings.puzzles, [day]: points };
  transaction.put(earningsKind, keys.earnings(guildId, month, player.id), { ...earnings, puzzles });
  return points;
}

/** For the commit that finishes a tournament. */
export async function addTournament(
  transaction: Transaction,
  { guildId, finishers }: { guildId: string; finishers: readonly Finisher[] },
  zone: string,
  now: number,
): Promise<void> {
  const earners = finishers.filter(({ person }) => isUser(person));
  const people = earners.map(({ person }) => person);
  if (people.length === 0) return;
  const month = await joinSeason(transaction, guildId, people, zone, now);
  const field = finishers.map(({ place }) => place);
  for (const { person, place } of earners) {
    const before = await earningsOf(transaction, guildId, month, person);
    const after = before && withTournament(before, pointsForPlace(place, field));
    if (after) transaction.put(earningsKind, keys.earnings(guildId, month, person.id), after);
  }
}

/** A move to the west can bring a month back, but not once it is closed or the next has begun. */
export async function currentMonth(
  transaction: Transaction,
  guildId: string,
  zone: string,
  now: number,
): Promise<string> {
  for (let month = monthIn(zone, now); ; month = addMonths(month, 1)) {
    const [season, next] = await transaction.getAll(seasonKind, withNext(guildId, month));
    if (!next && (!season || season.phase === 'open')) return month;
  }
}

function withNext(guildId: string, month: string): string[] {
  return [month, addMonths(month, 1)].map((each) => keys.season(guildId, each));
}

/** For the commit that changes a server's zone. */
export async function followZone(
  transaction: Transaction,
  { guildId, to: zone, now }: { guildId: string; to: string; now: number },
): Promise<void> {
  const months = [-1, 0, 1].map((step) => addMonths(monthIn(zone, now), step));
  const keyOf = (month: string): string => keys.season(guildId, month);
  const seasons = await transaction.getAll(seasonKind, months.map(keyOf));
  for (const [at, month] of months.entries()) {
    const season = seasons[at];
    if (season?.phase === 'open')
      transaction.put(seasonKind, keyOf(month), { ...season, ...openSeason(guildId, month, zone) });
  }
}

/** Returns the month whose season takes points now, and begins that season if need be. */
async function joinSeason(
  transaction: Transaction,
  guildId: string,
  people: readonly Person[],
  zone: string,
  now: number,
): Promise<string> {
  const likely = monthIn(zone, now);
  const theirs = people.map(({ id }) => keys.earnings(guildId, likely, id));
  await transaction.load([...withNext(guildId, likely), ...theirs]);
  const month = await currentMonth(transaction, guildId, zone, now);
  const key = keys.season(guildId, month);
  await transaction.unlessCorrupt(async () => {
    if (!(await transaction.get(seasonKind, key)))
      transaction.put(seasonKind, key, openSeason(guildId, month, zone));
  });
  return month;
}

/** Undefined if their document is corrupt. */
function earningsOf(
  transaction: Transaction,
  guildId: string,
  month: string,
  { id, name }: Person,
): Promise<Earnings | undefined> {
  return transaction.unlessCorrupt(async () => {
    const stored = await transaction.get(earningsKind, keys.earnings(guildId, month, id));
    return { puzzles: {}, tournaments: [], ...stored, name };
  });
}
