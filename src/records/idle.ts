// A rating grows less certain while its player is away, and in the end leaves the leaderboard.

import { DAY_MS } from '../base/days.ts';
import { NEWCOMER, PROVISIONAL_FROM, type Rating } from './rating.ts';
import type { DuelRecord, PlayerRecord } from './schemas.ts';

/** How many of Glicko-2's rating periods an idle day counts as. It is Lichess's figure. */
const PERIODS_A_DAY = 0.21436;
/** Glicko-2's factor between its own scale and rating points. */
const SCALE = 173.7178;
/** Without this a newcomer, who is provisional from the start, would drop off at once. */
const LISTED_AT_LEAST_DAYS = 30;

function varianceADay({ vol }: Rating): number {
  return PERIODS_A_DAY * (vol * SCALE) ** 2;
}

/** The rating with its deviation as it stands now. */
export function ratingAt(duels: DuelRecord | undefined, now: number): Rating | undefined {
  const { rating, ratedAt = now } = duels ?? {};
  if (!rating) return undefined;
  const days = Math.max(0, Math.floor((now - ratedAt) / DAY_MS));
  const rd = Math.sqrt(rating.rd ** 2 + days * varianceADay(rating));
  return { ...rating, rd: Math.min(rd, NEWCOMER.rd) };
}

/** When its player drops off the leaderboard. A rating of format 1 has no date, so it is due to get one at once. */
function dueAt({ rating, ratedAt, isAway }: DuelRecord): number {
  if (!rating || isAway) return Infinity;
  if (ratedAt === undefined) return 0;
  const days = (PROVISIONAL_FROM ** 2 - rating.rd ** 2) / varianceADay(rating);
  return ratedAt + Math.max(Math.ceil(days), LISTED_AT_LEAST_DAYS) * DAY_MS;
}

export function wakeOfRecord({ duels }: PlayerRecord): number | undefined {
  const at = Math.min(...Object.values(duels).map(dueAt));
  return at === Infinity ? undefined : at;
}

/** Marks whoever has been away too long. Idle time with no date counts from now. */
export function withAwayMarked(record: PlayerRecord, now: number): PlayerRecord {
  const marked = (duels: DuelRecord): DuelRecord => {
    if (dueAt(duels) > now) return duels;
    return duels.ratedAt === undefined ? { ...duels, ratedAt: now } : { ...duels, isAway: true };
  };
  const kinds = Object.entries(record.duels).map(([kind, duels]) => [kind, marked(duels)] as const);
  return { ...record, duels: Object.fromEntries(kinds) };
}
