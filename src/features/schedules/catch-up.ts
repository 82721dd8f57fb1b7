import { newId } from '../../play/ids.ts';
import type { Tournament } from '../tournaments/state.ts';
import { LATEST_MS, LEAST_NOTICE_MS, nightAfter } from './calendar.ts';
import { type Desk, gameOf, open, tend } from './lobbies.ts';
import { type Bulletin, MAX_UNJOINED, type Schedule } from './schedule.ts';

/** A schedule, and the posts that its change calls for. */
interface Progress {
  readonly schedule: Schedule;
  readonly bulletins: Bulletin[];
}

/** Does all that is due for a schedule. A night moves out of `next` in the commit that opens it. */
export async function catchUp(desk: Desk, before: Schedule): Promise<Progress> {
  const { zone, now } = desk;
  if (before.stopped) return { schedule: before, bulletins: [] };
  const { lobby } = before;
  const game = lobby && (await gameOf(desk, lobby));
  if (lobby && game?.state.phase === 'lobby')
    return { schedule: await tend(desk, before, lobby, game), bulletins: [] };

  let schedule: Schedule = {
    ...(game ? afterLobby(before, game.state) : before),
    lobby: undefined,
  };
  if (schedule.stopped) return { schedule, bulletins: [bulletin(desk, schedule, 'paused', [])] };

  const bulletins: Bulletin[] = [];
  const missed = lobby && game?.state.expiredBy === 'outage' ? [lobby.at] : [];
  let { next } = schedule;
  for (; next && now > next.at + LATEST_MS; next = nightAfter(next, schedule, zone)) {
    if (!next.isSkipped) missed.push(next.at);
  }
  schedule = { ...schedule, next };
  if (missed.length > 0) bulletins.push(bulletin(desk, schedule, 'missed', missed));
  if (!next || now < next.opensAt) return { schedule, bulletins };

  schedule = { ...schedule, next: nightAfter(next, schedule, zone) };
  if (next.isSkipped) {
    bulletins.push(bulletin(desk, schedule, 'skipped', [next.at]));
    return { schedule, bulletins };
  }
  const night = { day: next.day, at: Math.max(next.at, now + LEAST_NOTICE_MS) };
  return { schedule: { ...schedule, lobby: await open(desk, schedule, night) }, bulletins };
}

/** For a night that someone has just asked for, which starts on time however soon that is. */
export async function openIfNear(desk: Desk, schedule: Schedule): Promise<Schedule> {
  const { next } = schedule;
  if (!next || desk.now < next.opensAt) return schedule;
  const lobby = await open(desk, schedule, next);
  return { ...schedule, lobby, next: nightAfter(next, schedule, desk.zone) };
}

function afterLobby(schedule: Schedule, { phase, expiredBy, entrants }: Tournament): Schedule {
  // An outage or a cancellation says nothing of whether people want to play.
  const counts = phase === 'expired' && expiredBy !== 'outage';
  const unjoined = entrants.length > 0 ? 0 : schedule.unjoined + Number(counts);
  return { ...schedule, unjoined, stopped: unjoined >= MAX_UNJOINED ? 'unjoined' : undefined };
}

function bulletin(
  { now, roll }: Desk,
  { id, place, locale, plan: { name, format }, next }: Schedule,
  type: Bulletin['type'],
  nights: number[],
): Bulletin {
  const sending = { nonce: newId(now, roll), sendAt: now, tries: 0 };
  return { id, place, locale, plan: { name, format }, type, nights, nextAt: next?.at, ...sending };
}
