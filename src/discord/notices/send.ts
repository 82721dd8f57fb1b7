import type { Due } from '../../store/store.ts';
import { transact } from '../../store/transaction.ts';
import { mentionRole } from '../../ui/markdown.ts';
import type { Screen } from '../../ui/screen.ts';
import type { ChatParts } from '../boards/parts.ts';
import { NONCE_LIFE_MS } from '../delivery.ts';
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

export async function sendNotice(
  { store, messages, time }: ChatParts,
  { bucket, key }: Due,
): Promise<void> {
  const notice = await transact(store, bucket, async (transaction) => {
    const [stored, now] = [await transaction.get(noticeKind, key), time.now()];
    if (stored && now < stored.sendAt) return undefined;
    const { firstTriedAt = now, madeAt = now } = stored ?? {};
    const fresh =
      now - firstTriedAt < NONCE_LIFE_MS && now - madeAt < LATEST_MS ? stored : undefined;
    transaction.put(noticeKind, key, fresh && { ...fresh, firstTriedAt, sendAt: now + RETRY_MS });
    return fresh;
  });
  if (!notice) return;
  const { eventRole } = await settingsOf(store, notice.roleOf);
  if (eventRole || notice.userIds.length > 0) {
    const [screen, nonce] = [noticeScreen(notice, eventRole), key.split(':').at(-1) ?? ''];
    if ((await messages.post(notice.channelId, screen, nonce)).status === 'failed') return;
  }
  await transact(store, bucket, async (transaction) => transaction.delete(noticeKind, key));
}
