import type { Services } from '../../discord/command.ts';
import { bucketOf } from '../../store/store.ts';
import { Transaction } from '../../store/transaction.ts';
import type { Text } from '../../ui/text.ts';
import { timetableKey, timetableKind } from './stored.ts';
import { faultOf } from './words.ts';

/** More could outgrow the message. Each one mended makes room for the next. */
const MOST_SHOWN = 3;

/** For `/settings`: a sentence for each channel in which a schedule cannot post, with its fix. */
export async function scheduleFaults(
  { store, messages }: Pick<Services, 'store' | 'messages'>,
  guildId: string,
): Promise<Text[]> {
  const reads = new Transaction(store, bucketOf(guildId));
  const [timetable] = await reads.getAll(timetableKind, [timetableKey(guildId)]);
  const wanted = timetable?.schedules.filter(({ stopped }) => stopped !== 'byHand') ?? [];
  const channels = new Set(wanted.map(({ place }) => place.channelId));
  const faults = [...channels].map(async (channelId) => {
    const here = wanted.filter(({ place }) => place.channelId === channelId);
    const refused = here.find(({ isShutOut }) => isShutOut);
    const faulty = refused ?? ((await messages.hasAccess(channelId)) === false && here[0]);
    return faulty ? [faultOf(faulty)] : [];
  });
  return (await Promise.all(faults)).flat().slice(0, MOST_SHOWN);
}
