import { DAY_MS, dayOf } from '../../base/days.ts';
import type { ChatParts } from '../../discord/boards/parts.ts';
import { settingsKind } from '../../discord/server-settings.ts';
import { dailyPuzzle } from '../../games/connect4/puzzle/bank.ts';
import type { Due } from '../../store/store.ts';
import { transact } from '../../store/transaction.ts';
import { commandButtonId } from '../../ui/button-id.ts';
import { note } from '../../ui/screen.ts';

/** Soon enough that Discord still knows the nonce of a try that did land. */
const RETRY_MS = 20_000;

/** Posts the day's puzzle in the channel that a server chose. `/settings` tells of a refusal. */
export async function announcePuzzle(
  { store, time, messages, uiFor }: ChatParts,
  { bucket, key }: Due,
): Promise<void> {
  const day = dayOf(time.now());
  const settings = await transact(store, bucket, async (transaction) => {
    const stored = await transaction.get(settingsKind, key);
    const isDue = stored?.announce && (stored.announcedDay ?? 0) < day;
    transaction.wake(key, isDue ? time.now() + RETRY_MS : stored && settingsKind.wakeAt?.(stored));
    return isDue ? stored : undefined;
  });
  if (!settings?.announce) return;
  const { channelId, locale } = settings.announce;
  const { t, language } = uiFor(settings.language ?? locale);
  const date = new Date(day * DAY_MS).toLocaleDateString(language, {
    dateStyle: 'long',
    timeZone: 'UTC',
  });
  const screen = note(t('puzzle.announcement', { date, n: dailyPuzzle(day).winIn }), [
    { id: commandButtonId('puzzle', 'open'), label: t('puzzle.open'), style: 'primary' },
  ]);
  const { status } = await messages.post(channelId, screen, `${day}${channelId}`);
  if (status === 'failed') return;
  await transact(store, bucket, async (transaction) => {
    const { announce } = (await transaction.get(settingsKind, key)) ?? {};
    // A manager may have chosen another channel meanwhile.
    if (announce?.channelId !== channelId) return;
    const isRefused = status !== 'shown' || undefined;
    await transaction.amend(settingsKind, key, {
      announcedDay: day,
      announce: { ...announce, isRefused },
    });
  });
}
