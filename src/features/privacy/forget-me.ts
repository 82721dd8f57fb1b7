import type { Services } from '../../discord/command.ts';
import type { Interaction } from '../../discord/interaction.ts';
import { schedule } from '../../scheduler/jobs/job.ts';
import { bucketOf } from '../../store/store.ts';
import { transact } from '../../store/transaction.ts';
import { commandButtonId } from '../../ui/button-id.ts';
import { note } from '../../ui/screen.ts';

export function askToForget({ reply, ui: { t } }: Interaction): Promise<void> {
  return reply.whisper(
    note(t('forget.ask'), [
      { id: commandButtonId('forget-me', 'delete'), label: t('forget.confirm'), style: 'danger' },
      { id: commandButtonId('forget-me', 'cancel'), label: t('button.cancel') },
    ]),
  );
}

export async function onForgetClick(
  { id, by, reply, ui }: Interaction,
  [word]: readonly string[],
  { store, time }: Services,
): Promise<void> {
  if (word === 'delete') {
    await transact(store, bucketOf(by.id), async (transaction) =>
      schedule(transaction, { type: 'forget', subject: by.id, askedIn: id }, time.now()),
    );
  }
  await reply.update(note(ui.t(word === 'delete' ? 'forget.done' : 'forget.cancelled')));
}
