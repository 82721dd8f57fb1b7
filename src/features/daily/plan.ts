import { todayIn } from '../../base/calendar.ts';
import { dayIn, momentIn, UTC } from '../../base/zones.ts';
import type { NextPost, ServerSettings } from '../../discord/server-settings.ts';
import { bookSlot } from '../../discord/slots.ts';
import type { Transaction } from '../../store/transaction.ts';

export function momentOfPost({ timezone = UTC, hour }: ServerSettings, day: number): number {
  return momentIn(timezone, day, hour);
}

/** The first day from `earliest` that has not had its post. If its hour has passed, it is due at once. */
export async function planPost(
  transaction: Transaction,
  settings: ServerSettings,
  now: number,
  earliest = todayIn(settings, now).day,
): Promise<NextPost> {
  const day = Math.max(earliest, (settings.announcedDay ?? 0) + 1);
  const moment = momentOfPost(settings, day);
  return { day, at: moment <= now ? now : await bookSlot(transaction, moment) };
}

/** Plans the post again if a manager has changed its channel, its hour or the zone. */
export async function followSettings(
  transaction: Transaction,
  before: ServerSettings,
  after: ServerSettings,
  now: number,
): Promise<ServerSettings> {
  if (!after.announce) return { ...after, nextPost: undefined };
  // A channel that has not had today's post gets it too.
  const isNewChannel =
    after.announce !== before.announce &&
    (after.announce.channelId !== before.announce?.channelId || before.announce.isRefused);
  if (!isNewChannel && after.hour === before.hour && after.timezone === before.timezone)
    return after;
  const settings = isNewChannel ? { ...after, announcedDay: undefined } : after;
  // By the clock, since after a move to the west today may be ahead of the zone's own date.
  if (isNewChannel && now >= momentOfPost(settings, dayIn(settings.timezone ?? UTC, now)))
    return { ...settings, nextPost: { day: todayIn(settings, now).day, at: now } };
  const next = await planPost(transaction, settings, now);
  const isSamePost = !isNewChannel && next.day === before.nextPost?.day;
  return { ...settings, nextPost: { ...(isSamePost && before.nextPost), ...next } };
}
