import { z } from 'zod';
import type { ChatParts } from '../../discord/boards/parts.ts';
import { nonceOf, type PostParts, postOnce } from '../../discord/post-once.ts';
import { settingsKey, settingsKind } from '../../discord/server-settings.ts';
import { bookLateSlot, bookSlot, mayPostNow } from '../../discord/slots.ts';
import { indexes, keys } from '../../records/keys.ts';
import { podiumKind } from '../../records/podium.ts';
import { downloadButton } from '../../records/season-buttons.ts';
import type { DocumentKind } from '../../store/document.ts';
import { type Due, isInOwnBucket } from '../../store/store.ts';
import { type Transaction, transact } from '../../store/transaction.ts';
import type { Screen } from '../../ui/screen.ts';
import { closingPost } from './view.ts';

/** Longer than a try can take. */
const RETRY_MS = 20_000;
/** A season that closes later than this has missed its midnight's line of posts. */
const IN_LINE_MS = 10 * 60_000;

type Parts = ChatParts & PostParts;

const schema = z.object({
  at: z.number(),
  /** No try before this has landed. */
  triedAt: z.number().optional(),
});

/** The post that a closed season is owed. */
export const closingKind: DocumentKind<z.infer<typeof schema>> = {
  prefix: 'closing',
  format: 1,
  schema,
  belongsAt: isInOwnBucket(/^closing:\d+:\d{4}-\d\d$/),
  listings: (key) => [{ ranking: indexes.records(key.split(':')[1] ?? ''), member: key }],
  wakeAt: ({ at }) => at,
};

/** It waits behind the daily posts of the same midnight, so that together they keep one pace. */
export async function owePost(
  transaction: Transaction,
  { guildId, month, endsAt }: { guildId: string; month: string; endsAt: number },
  now: number,
): Promise<void> {
  const [settings] = await transaction.getAll(settingsKind, [settingsKey(guildId)]);
  if (!settings?.announce) return;
  let at = endsAt;
  if (now - endsAt < IN_LINE_MS) {
    do at = await bookSlot(transaction, endsAt);
    while (at < now);
  }
  transaction.put(closingKind, `closing:${guildId}:${month}`, { at });
}

/** A post that this process has committed to making. */
interface Claim {
  readonly at: number;
  readonly triedAt: number;
  readonly channelId: string;
  readonly screen: Screen;
  /** One of its buttons, by which it can be found in the channel. */
  readonly mark: string;
}

/** Posts a closed season's podium where the daily goes, once. */
export async function postClosing(parts: Parts, { bucket, key }: Due): Promise<void> {
  const { store, time } = parts;
  const claim = await transact(store, bucket, (transaction) => claimPost(parts, transaction, key));
  if (!claim) return;
  const { delivery, triedAt } = await postOnce(parts, { ...claim, nonce: nonceOf(key) });
  await transact(store, bucket, async (transaction) => {
    // A refusal is final. The daily post meets it too, and `/settings` tells of that.
    if (delivery.status !== 'failed') return transaction.delete(closingKind, key);
    if ((await transaction.get(closingKind, key))?.at !== claim.at) return;
    // In line, or an outage of Discord's would end with every server trying at once.
    const at = await bookLateSlot(transaction, time.now() + RETRY_MS);
    transaction.put(closingKind, key, { at, triedAt });
  });
}

async function claimPost(
  { store, time, uiFor }: Parts,
  transaction: Transaction,
  key: string,
): Promise<Claim | undefined> {
  const [, guildId = '', month = ''] = key.split(':');
  await transaction.load([key, settingsKey(guildId), keys.podium(guildId, month)]);
  const [owed, now] = [await transaction.get(closingKind, key), time.now()];
  const settings = await transaction.get(settingsKind, settingsKey(guildId));
  const podium = await transaction.get(podiumKind, keys.podium(guildId, month));
  if (!owed || !podium || !settings?.announce) {
    transaction.delete(closingKind, key);
    return undefined;
  }
  if (now < owed.at || !mayPostNow(store, owed.at, now)) {
    const at = now < owed.at ? owed.at : await bookLateSlot(transaction, now);
    transaction.put(closingKind, key, { ...owed, at });
    return undefined;
  }
  const claimed = { at: now + RETRY_MS, triedAt: owed.triedAt ?? now };
  transaction.put(closingKind, key, claimed);
  const { channelId, locale } = settings.announce;
  const ui = uiFor(settings.language ?? locale);
  const mark = downloadButton(month, ui).id;
  return { ...claimed, channelId, screen: closingPost(month, podium, ui), mark };
}
