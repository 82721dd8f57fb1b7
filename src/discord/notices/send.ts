import type { Due } from '../../store/store.ts';
import { transact } from '../../store/transaction.ts';
import { mentionRole } from '../../ui/markdown.ts';
import type { Screen } from '../../ui/screen.ts';
import type { ChatParts } from '../boards/parts.ts';
import type { Delivery } from '../delivery.ts';
import { type PostParts, postOnce } from '../post-once.ts';
import { settingsOf } from '../server-settings.ts';
import { type Notice, noticeKind } from './notice.ts';

type Parts = ChatParts & PostParts;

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

export async function sendNotice(parts: Parts, { bucket, key }: Due): Promise<void> {
  const { store, time } = parts;
  const notice = await transact(store, bucket, async (transaction) => {
    const [stored, now] = [await transaction.get(noticeKind, key), time.now()];
    if (stored && now < stored.sendAt) return undefined;
    const claimed =
      stored && isWanted(stored, now)
        ? { ...stored, triedAt: stored.triedAt ?? now, sendAt: now + RETRY_MS }
        : undefined;
    transaction.put(noticeKind, key, claimed);
    return claimed;
  });
  if (!notice) return;
  const { delivery, triedAt } = await deliver(parts, notice, key.split(':').at(-1) ?? '');
  await transact(store, bucket, async (transaction) => {
    const stored = await transaction.get(noticeKind, key);
    if (delivery?.status === 'failed')
      return transaction.put(noticeKind, key, stored && { ...stored, triedAt });
    const edit = delivery?.status === 'shown' ? editOf(notice, delivery.messageId) : undefined;
    transaction.put(noticeKind, key, edit);
  });
}

/** An edit is owed however late it is, until it has been tried for as long. */
function isWanted({ madeAt, later, messageId, triedAt }: Notice, now: number): boolean {
  if (messageId) return now - (triedAt ?? now) < LATEST_MS;
  return now - madeAt < LATEST_MS && now < (later?.at ?? Infinity);
}

async function deliver(
  parts: Parts,
  notice: Notice & { triedAt: number },
  nonce: string,
): Promise<{ delivery?: Delivery; triedAt: number }> {
  const { channelId, messageId, roleOf, userIds, triedAt } = notice;
  if (messageId) {
    const delivery = await parts.messages.edit(channelId, messageId, noticeScreen(notice));
    return { delivery, triedAt };
  }
  const { eventRole } = await settingsOf(parts.store, roleOf);
  if (!eventRole && userIds.length === 0) return { triedAt };
  const screen = noticeScreen(notice, eventRole);
  return postOnce(parts, { channelId, screen, nonce, triedAt });
}

function editOf({ later, channelId, url }: Notice, messageId: string): Notice | undefined {
  if (!later) return undefined;
  const { at, words } = later;
  return { words, buttons: [], userIds: [], channelId, url, messageId, madeAt: at, sendAt: at };
}
