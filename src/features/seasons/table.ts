import { keys, rankings } from '../../records/keys.ts';
import type { Step } from '../../records/podium.ts';
import { earningsKind } from '../../records/season-documents.ts';
import { type Earnings, pointsOf } from '../../records/season-rule.ts';
import { ALL, bucketOf, type Store } from '../../store/store.ts';
import { Transaction } from '../../store/transaction.ts';
import type { Person } from '../../ui/person.ts';

const BATCH = 250;
/** Any more who share one step of a podium are only counted. The season's table has them all. */
const NAMED_ON_A_STEP = 25;

export interface Row {
  readonly person: Person;
  readonly points: number;
  /** Absent for someone who is known only from the podium. */
  readonly earnings?: Earnings;
}

/** A season's players, best first, a batch at a time. It stops early once `hasEnough`. */
export async function readTable(
  store: Store,
  guildId: string,
  month: string,
  hasEnough: (rows: readonly Row[]) => boolean = () => false,
): Promise<Row[]> {
  const bucket = bucketOf(guildId);
  // All ids at once, since an open season's order may change between two pages.
  const ids = await store.ranked(bucket, rankings.season(guildId, month), 0, ALL);
  const rows: Row[] = [];
  while (ids.length > 0 && !hasEnough(rows)) {
    const batch = ids.splice(0, BATCH);
    const theirs = batch.map((id) => keys.earnings(guildId, month, id));
    const found = await new Transaction(store, bucket).getAll(earningsKind, theirs);
    for (const [at, id] of batch.entries()) {
      const earnings = found[at];
      if (!earnings) continue;
      const person = { id, name: earnings.name };
      rows.push({ person, points: pointsOf(earnings).total, earnings });
    }
  }
  return rows;
}

/** Best first. Equals share a place, and the places that they fill are skipped. */
export function placed(rows: readonly Row[]): (Row & { place: number })[] {
  const sorted = rows.toSorted((a, b) => b.points - a.points);
  let place = 1;
  return sorted.map((row, at) => {
    if (row.points !== sorted[at - 1]?.points) place = at + 1;
    return { ...row, place };
  });
}

export function isPastPodium(rows: readonly Row[]): boolean {
  return rows.at(-1)?.points !== rows[2]?.points && rows.length > 3;
}

export function stepsOf(rows: readonly Row[]): Step[] {
  const table = placed(rows);
  return [1, 2, 3].flatMap((place) => {
    const equals = table.filter((row) => row.place === place);
    if (!equals[0]) return [];
    const people = equals.slice(0, NAMED_ON_A_STEP).map(({ person }) => person);
    const others = equals.length - people.length || undefined;
    return { place, people, others, points: equals[0].points };
  });
}

/** Someone whose points are deleted keeps their step, so a closed table agrees with its podium. */
export function withPodium(rows: readonly Row[], steps: readonly Step[]): Row[] {
  const present = new Set(rows.map(({ person }) => person.id));
  const missing = steps.flatMap(({ people, points = 0 }) =>
    people.filter(({ id }) => !present.has(id)).map((person) => ({ person, points })),
  );
  return [...rows, ...missing];
}
