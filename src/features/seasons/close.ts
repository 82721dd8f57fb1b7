import { UTC } from '../../base/zones.ts';
import type { ChatParts } from '../../discord/boards/parts.ts';
import { settingsKey, settingsKind } from '../../discord/server-settings.ts';
import { keys, rankings } from '../../records/keys.ts';
import { podiumKind } from '../../records/podium.ts';
import { earningsKind, openSeason, seasonKind } from '../../records/season-documents.ts';
import type { Due } from '../../store/store.ts';
import { transact } from '../../store/transaction.ts';
import { owePost } from './post.ts';
import { isPastPodium, readTable, stepsOf } from './table.ts';

type Parts = Pick<ChatParts, 'store' | 'time' | 'log'>;

/** If the process that counts a season dies, another takes over after this long. */
const COUNT_AGAIN_MS = 10_000;

/** Ends a season whose month is over, and puts its podium in the hall of fame. */
export async function closeSeason(parts: Parts, due: Due): Promise<void> {
  if (await stopPoints(parts, due)) await count(parts, due);
}

/** Returns whether the season is now waiting to be counted. */
function stopPoints({ store, time, log }: Parts, { bucket, key }: Due): Promise<boolean> {
  const [, guildId = '', month = ''] = key.split(':');
  return transact(
    store,
    bucket,
    async (transaction) => {
      await transaction.load([key, settingsKey(guildId)]);
      const season = await transaction.get(seasonKind, key);
      if (season?.phase === 'open') {
        // `/reset` can take the zone away, and tells nobody.
        const [settings] = await transaction.getAll(settingsKind, [settingsKey(guildId)]);
        const times = openSeason(guildId, month, settings?.timezone ?? UTC);
        const phase = time.now() < times.endsAt ? 'open' : 'counting';
        transaction.put(seasonKind, key, { ...season, ...times, phase });
        if (phase === 'open') return false;
      }
      const isToCount = season !== undefined && season.phase !== 'closed';
      transaction.wake(key, isToCount ? time.now() + COUNT_AGAIN_MS : undefined);
      return isToCount;
    },
    log,
  );
}

function count({ store, time }: Parts, { bucket, key }: Due): Promise<void> {
  const [, guildId = '', month = ''] = key.split(':');
  return transact(store, bucket, async (transaction) => {
    const season = await transaction.get(seasonKind, key);
    if (season?.phase !== 'counting') return;
    const steps = stepsOf(await readTable(store, guildId, month, isPastPodium));
    const named = steps.flatMap(({ people }) => people);
    // Read in this commit, so that nobody who is forgotten meanwhile comes back on the podium.
    const theirs = named.map(({ id }) => keys.earnings(guildId, month, id));
    if ((await transaction.getAll(earningsKind, theirs)).includes(undefined)) return;
    transaction.put(seasonKind, key, { ...season, phase: 'closed' });
    if (steps.length === 0) return;
    const { size: players } = await store.placeOf(bucket, rankings.season(guildId, month), '');
    const podium = { of: { month }, endedAt: season.endsAt, players, steps };
    transaction.put(podiumKind, keys.podium(guildId, month), podium);
    await owePost(transaction, { guildId, month, endsAt: season.endsAt }, time.now());
  });
}
