import { createHash } from 'node:crypto';
import type { Due } from '../../store/store.ts';
import { transact } from '../../store/transaction.ts';
import type { ChatParts } from '../boards/parts.ts';
import { noticeKind } from './notice.ts';

const RETRY_MS = 8000;
/** After this, Discord may no longer know a repeated post by its nonce. */
const NONCE_LIFE_MS = 120_000;

/** Plain text in a new message, since only that reaches a phone with words. */
export async function sendNotice(
  { store, messages, time, uiFor }: ChatParts,
  { bucket, key }: Due,
): Promise<void> {
  const notice = await transact(store, bucket, async (transaction) => {
    const [stored, now] = [await transaction.get(noticeKind, key), time.now()];
    if (stored && now < stored.sendAt) return undefined;
    const fresh = stored && now - stored.madeAt < NONCE_LIFE_MS ? stored : undefined;
    transaction.put(noticeKind, key, fresh && { ...fresh, sendAt: now + RETRY_MS });
    return fresh;
  });
  if (!notice) return;
  const { userIds, channelId, language, url } = notice;
  const players = userIds.map((id) => `<@${id}>`).join(' ');
  const screen = {
    blocks: [`${players} ${uiFor(language).t(notice.key)} ${url}`],
    mentions: userIds,
  };
  const nonce = createHash('sha256').update(key).digest('hex').slice(0, 25);
  if ((await messages.post(channelId, screen, nonce)).status === 'failed') return;
  await transact(store, bucket, async (transaction) => transaction.delete(noticeKind, key));
}
