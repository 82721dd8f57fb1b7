import type { Delivery } from '../../discord/delivery.ts';
import { type PostParts, postOnce } from '../../discord/post-once.ts';
import type { ServerSettings } from '../../discord/server-settings.ts';
import type { Due } from '../../store/store.ts';
import { bulletinView } from './bulletin-view.ts';
import { spareChannel } from './lobbies.ts';
import type { Bulletin } from './schedule.ts';
import { guildOf } from './stored.ts';
import { type TimetableParts, withTimetable } from './timetable.ts';

/** Soon enough that Discord still knows the nonce of a try that did land. Each later pause doubles. */
const RETRY_MS = 20_000;
/** They take about a day. */
const MAX_TRIES = 12;

/** Opens the lobbies that are due, and sends the bulletins that are owed. */
export async function wakeSchedules(
  parts: TimetableParts & PostParts,
  { key }: Due,
): Promise<void> {
  const guildId = guildOf(key);
  let due: Bulletin[] = [];
  let settings: ServerSettings = {};
  await withTimetable(
    parts,
    guildId,
    (timetable, desk) => {
      settings = desk.settings;
      due = timetable.bulletins.filter(({ sendAt }) => sendAt <= desk.now);
      const bulletins = timetable.bulletins.flatMap((bulletin) => {
        const { tries, triedAt = desk.now } = bulletin;
        if (!due.includes(bulletin)) return bulletin;
        const sendAt = desk.now + RETRY_MS * 2 ** tries;
        return tries < MAX_TRIES ? { ...bulletin, sendAt, tries: tries + 1, triedAt } : [];
      });
      return { ...timetable, bulletins };
    },
    true,
  );
  for (const bulletin of due) {
    if (!(await send(parts, bulletin, settings))) continue;
    await withTimetable(parts, guildId, (timetable) => ({
      ...timetable,
      bulletins: timetable.bulletins.filter(({ nonce }) => nonce !== bulletin.nonce),
    }));
  }
}

/** False if it must be tried again. */
async function send(
  parts: TimetableParts & PostParts,
  bulletin: Bulletin,
  settings: ServerSettings,
): Promise<boolean> {
  const { place, locale, nonce, triedAt = parts.time.now() } = bulletin;
  const screen = bulletinView(bulletin, parts.uiFor(settings.language ?? locale));
  const postIn = async (channelId: string): Promise<Delivery['status']> =>
    (await postOnce(parts, { channelId, screen, nonce, triedAt })).delivery.status;
  const spare = spareChannel(place, settings);
  let status = await postIn(place.channelId);
  if (spare && status !== 'shown' && status !== 'failed') status = await postIn(spare.channelId);
  return status !== 'failed';
}
