import { todayIn } from '../../base/calendar.ts';
import type { ChatParts } from '../../discord/boards/parts.ts';
import type { Delivery } from '../../discord/delivery.ts';
import { type PostParts, postOnce } from '../../discord/post-once.ts';
import { type NextPost, type ServerSettings, settingsKind } from '../../discord/server-settings.ts';
import { bookLateSlot, mayPostNow } from '../../discord/slots.ts';
import { dailyPuzzle } from '../../games/connect4/puzzle/bank.ts';
import { dailyPuzzleButtonId } from '../../games/connect4/puzzle/view.ts';
import type { Due } from '../../store/store.ts';
import { type Transaction, transact } from '../../store/transaction.ts';
import { readDayResults } from './day-results.ts';
import { momentOfPost, planPost } from './plan.ts';
import { dailyPostView } from './view.ts';

const HOUR_MS = 3_600_000;
/** Longer than a try can take. */
const RETRY_MS = 20_000;

type Parts = ChatParts & PostParts;

/** A post that this process has committed to making. */
interface Claim {
  readonly settings: ServerSettings;
  readonly announce: NonNullable<ServerSettings['announce']>;
  readonly post: NextPost & { readonly triedAt: number };
}

interface Outcome {
  readonly status: Delivery['status'];
  /** No try before this has landed. */
  readonly triedAt: number;
}

/** Makes the day's post in the channel that a server chose, once. `/settings` tells of a refusal. */
export async function postDaily(parts: Parts, { bucket, key }: Due): Promise<void> {
  const { store } = parts;
  const claim = await transact(store, bucket, (transaction) => claimPost(parts, transaction, key));
  if (!claim) return;
  const outcome = await send(parts, key.slice(key.indexOf(':') + 1), claim);
  await transact(store, bucket, (transaction) => finish(parts, transaction, key, claim, outcome));
}

async function claimPost(
  { store, time }: Parts,
  transaction: Transaction,
  key: string,
): Promise<Claim | undefined> {
  const [settings, now] = [await transaction.get(settingsKind, key), time.now()];
  if (!settings?.announce || now < (settings.nextPost?.at ?? 0)) {
    transaction.wake(key, settings && settingsKind.wakeAt?.(settings));
    return undefined;
  }
  const put = (nextPost: NextPost): undefined => {
    transaction.put(settingsKind, key, { ...settings, nextPost });
  };

  const { day, endsAt } = todayIn(settings, now);
  // Earlier releases planned nothing, and woke every server at midnight.
  const {
    announce,
    announcedDay = day - 1,
    nextPost = { day: announcedDay + 1, at: 0 },
  } = settings;
  const isNearlyOver = endsAt - now < HOUR_MS && now - nextPost.at > HOUR_MS;
  const isEarly = settings.nextPost?.day !== day && now < momentOfPost(settings, day);
  if (announcedDay >= day || isEarly || isNearlyOver) {
    const next = await planPost(transaction, settings, now, isNearlyOver ? day + 1 : day);
    return put({ ...next, isAfterGap: nextPost.isAfterGap || nextPost.day < next.day });
  }

  const post = nextPost.day === day ? nextPost : { day, at: nextPost.at, isAfterGap: true };
  if (!mayPostNow(store, post.at, now))
    return put({ ...post, at: await bookLateSlot(transaction, now) });
  const claimed = { ...post, at: now + RETRY_MS, triedAt: post.triedAt ?? now };
  put(claimed);
  return { settings, announce, post: claimed };
}

async function send(parts: Parts, guildId: string, claim: Claim): Promise<Outcome> {
  const { store, time, uiFor } = parts;
  const { settings, announce, post } = claim;
  const [{ channelId, locale }, { day, isAfterGap }] = [announce, post];
  const yesterday = await readDayResults(store, guildId, day - 1, settings, time.now());
  const news = { day, winIn: dailyPuzzle(day).winIn, yesterday, isAfterGap };
  const screen = dailyPostView(news, uiFor(settings.language ?? locale));
  const [nonce, mark] = [`${day}${channelId}`, dailyPuzzleButtonId(day)];
  const owed = { channelId, screen, nonce, mark, triedAt: post.triedAt };
  const { delivery, triedAt } = await postOnce(parts, owed);
  return { status: delivery.status, triedAt };
}

async function finish(
  { time }: Parts,
  transaction: Transaction,
  key: string,
  { announce: { channelId }, post }: Claim,
  { status, triedAt }: Outcome,
): Promise<void> {
  const [settings, now] = [await transaction.get(settingsKind, key), time.now()];
  const { announce, nextPost, announcedDay = 0 } = settings ?? {};
  // A manager may have chosen another channel meanwhile, or another process may have finished.
  if (!settings || announce?.channelId !== channelId || announcedDay >= post.day) return;
  if (status === 'failed') {
    if (nextPost?.at !== post.at) return;
    // In line, or an outage of Discord's would end with every server trying at once.
    const at = await bookLateSlot(transaction, now + RETRY_MS);
    return transaction.put(settingsKind, key, {
      ...settings,
      nextPost: { ...nextPost, at, triedAt },
    });
  }
  const isRefused = status !== 'shown' || undefined;
  const done = { ...settings, announcedDay: post.day, announce: { ...announce, isRefused } };
  const isPlanned = nextPost !== undefined && nextPost.day > post.day;
  const next = isPlanned ? nextPost : await planPost(transaction, done, now);
  transaction.put(settingsKind, key, { ...done, nextPost: next });
}
