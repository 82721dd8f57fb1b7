import type { Due } from '../../store/store.ts';
import { transact } from '../../store/transaction.ts';
import { mentionRole } from '../../ui/markdown.ts';
import type { Screen } from '../../ui/screen.ts';
import type { ChatParts } from '../boards/parts.ts';
import { type Delivery, NONCE_LIFE_MS } from '../delivery.ts';
import { settingsOf } from '../server-settings.ts';
import { type Notice, noticeKind } from './notice.ts';

const RETRY_MS = 8000;
/** One that an outage has held up for longer is no news. */
const LATEST_MS = 60 * 60_000;

/** Plain text in a new message, since only that reaches a phone with words. */
export function noticeScreen(
  { words, buttons, userIds, url }: Pick<Notice, 'words' | 'buttons' | 'userIds' | 'url'>,
  roleId?: string,
): Screen {
  const roleMentions = roleId ? [roleId] : [];
  const pings = [...roleMentions.map(mentionRole), ...userIds.map((id) => `<@${id}>`)];
  // The words come first, since a phone's notification shows only the start.
  const below = [...pings.filter((ping) => !words.includes(ping)), url].join(' ');
  return { blocks: [words, below, buttons], mentions: userIds, roleMentions };
}

export async function sendNotice(parts: ChatParts, { bucket, key }: Due): Promise<void> {
  const { store, time } = parts;
  const notice = await transact(store, bucket, async (transaction) => {
    const [stored, now] = [await transaction.get(noticeKind, key), time.now()];
    if (stored && now < stored.sendAt) return undefined;
    const { firstTriedAt = now, madeAt = now } = stored ?? {};
    const isWanted = stored?.messageId !== undefined || now - madeAt < LATEST_MS;
    const fresh = isWanted && now - firstTriedAt < NONCE_LIFE_MS ? stored : undefined;
    transaction.put(noticeKind, key, fresh && { ...fresh, firstTriedAt, sendAt: now + RETRY_MS });
    return fresh;
  });
  if (!notice) return;
  const delivery = await deliver(parts, notice, key.split(':').at(-1) ?? '');
  if (delivery?.status === 'failed') return;
  const edit = delivery?.status === 'shown' ? editOf(notice, delivery.messageId) : undefined;
  await transact(store, bucket, async (transaction) => transaction.put(noticeKind, key, edit));
}

async function deliver(
  { store, messages }: ChatParts,
  notice: Notice,
  nonce: string,
): Promise<Delivery | undefined> {
  const { channelId, messageId, roleOf, userIds } = notice;
  if (messageId) return messages.edit(channelId, messageId, noticeScreen(notice));
  const { eventRole } = await settingsOf(store, roleOf);
  if (!eventRole && userIds.length === 0) return undefined;
  return messages.post(channelId, noticeScreen(notice, eventRole), nonce);
}

function editOf({ later, channelId, url }: Notice, messageId: string): Notice | undefined {
  if (!later) return undefined;
  const { at, words } = later;
  return { words, buttons: [], userIds: [], channelId, url, messageId, madeAt: at, sendAt: at };
}
