// A rating grows less certain while its player is away, and in the end leaves the leaderboard.

import { DAY_MS } from '../base/days.ts';
import type { Form, PlayerRecord } from './documents.ts';
import { NEWCOMER, PROVISIONAL_FROM, type Rating } from './rating.ts';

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
export function ratingAt(form: Form | undefined, now: number): Rating | undefined {
  const { rating, ratedAt = now } = form ?? {};
  if (!rating) return undefined;
  const days = Math.max(0, Math.floor((now - ratedAt) / DAY_MS));
  const rd = Math.sqrt(rating.rd ** 2 + days * varianceADay(rating));
  return { ...rating, rd: Math.min(rd, NEWCOMER.rd) };
}

/** When its player drops off the leaderboard. The first release kept no date, so that is due at once. */
function dueAt({ rating, ratedAt, isAway }: Form): number {
  if (!rating || isAway) return Infinity;
  if (ratedAt === undefined) return 0;
  const days = (PROVISIONAL_FROM ** 2 - rating.rd ** 2) / varianceADay(rating);
  return ratedAt + Math.max(Math.ceil(days), LISTED_AT_LEAST_DAYS) * DAY_MS;
}

export function wakeOfRecord({ form }: PlayerRecord): number | undefined {
  const at = Math.min(...Object.values(form).map(dueAt));
  return at === Infinity ? undefined : at;
}

export function hasUndatedRating({ form }: PlayerRecord): boolean {
  return Object.values(form).some(({ rating, ratedAt }) => rating && ratedAt === undefined);
}

/** Marks whoever has been away too long. Idle time with no date counts from now. */
export function withAwayMarked(record: PlayerRecord, now: number): PlayerRecord {
  const marked = (form: Form): Form => {
    if (dueAt(form) > now) return form;
    return form.ratedAt === undefined ? { ...form, ratedAt: now } : { ...form, isAway: true };
  };
  const forms = Object.entries(record.form).map(([kind, form]) => [kind, marked(form)] as const);
  return { ...record, form: Object.fromEntries(forms) };
}
