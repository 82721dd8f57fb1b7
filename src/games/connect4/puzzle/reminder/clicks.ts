import type { Services } from '../../../../discord/command.ts';
import type { Delivery } from '../../../../discord/delivery.ts';
import { type Interaction, Refusal } from '../../../../discord/interaction.ts';
import { retryWhileStoreFails } from '../../../../play/retry.ts';
import { bucketOf } from '../../../../store/store.ts';
import { transact } from '../../../../store/transaction.ts';
import { note } from '../../../../ui/screen.ts';
import type { Puzzler } from '../state.ts';
import { puzzlerKey, puzzlerKind } from '../stored.ts';
import type { Visit } from '../visit.ts';
import { withReminderPlanned } from './plan.ts';
import { confirmationView } from './view.ts';

export async function startReminders(visit: Visit): Promise<Puzzler> {
  const { interaction, services, calendar } = visit;
  const before = await visit.read();
  if (before.reminder || !before.daily) return before;
  const { guildId, channelId } = interaction.place;
  const dmId = await reachByDm(interaction, services);
  const reminder = { dmId, place: { guildId, channelId }, language: interaction.ui.language };
  return visit.update((puzzler) => {
    const asking = { ...puzzler, reminder, lostReminder: undefined };
    return withReminderPlanned(asking, calendar, services.time.now());
  });
}

/** Only a message shows whether someone takes them, and they should learn that now. */
async function reachByDm(
  { id, by, place, ui }: Interaction,
  { messages }: Services,
): Promise<string> {
  if (!place.guildId && !place.bot) return place.channelId;
  const dm = await messages.openDm(by.id);
  if (typeof dm === 'string') throw unreached(dm);
  const dmId = dm.channelId;
  const { status } = await messages.post(dmId, confirmationView({ dmId, place }, ui), id);
  if (status !== 'shown') throw unreached(status);
  return dmId;
}

function unreached(status: Delivery['status'] | 'refused'): Refusal {
  return new Refusal(status === 'failed' ? 'puzzle.reminder.noAnswer' : 'puzzle.reminder.closed');
}

export function withoutReminders(puzzler: Puzzler): Puzzler {
  return puzzler.reminder ? { ...puzzler, reminder: undefined } : puzzler;
}

/** The button under a direct message names the server, since the click comes from outside it. */
export async function stopRemindersFromDm(
  { by, reply, ui, arrivedAt }: Interaction,
  scope: string,
  services: Services,
): Promise<void> {
  if (!/^\d{1,20}$/.test(scope)) throw new Refusal('trouble.unknownButton');
  const key = puzzlerKey(scope, by.id);
  await retryWhileStoreFails(services, arrivedAt, () =>
    transact(services.store, bucketOf(scope), async (transaction) => {
      const puzzler = await transaction.get(puzzlerKind, key);
      if (puzzler?.reminder) transaction.put(puzzlerKind, key, withoutReminders(puzzler));
    }),
  );
  await reply.update(note(ui.t('puzzle.reminder.stopped')));
}
