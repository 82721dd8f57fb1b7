import { withZone } from '../../base/calendar.ts';
import type { Services } from '../../discord/command.ts';
import { type Interaction, Refusal } from '../../discord/interaction.ts';
import { settingsKey, settingsKind } from '../../discord/server-settings.ts';
import { bucketAt, tallyScopeOf } from '../../play/place.ts';
import { indexes, type TallyScope } from '../../records/keys.ts';
import { eraseListed, eraseOwn } from '../../scheduler/jobs/erase.ts';
import { transact } from '../../store/transaction.ts';
import { commandButtonId } from '../../ui/button-id.ts';
import { nameOf, type Person } from '../../ui/person.ts';
import { note } from '../../ui/screen.ts';

export const TARGETS = ['tally', 'records', 'settings'] as const;

interface ResetOptions {
  readonly what?: (typeof TARGETS)[number];
  readonly player?: Person;
}

export async function askToReset(
  interaction: Interaction,
  { what = 'tally', player }: ResetOptions,
): Promise<void> {
  const { t } = interaction.ui;
  const channel = `<#${managedBy(interaction).channelId}>`;
  let question = t(`reset.ask.${what}`, { channel });
  if (player) {
    if (what === 'settings') throw new Refusal('reset.settingsOfPlayer');
    question = t(`reset.askOne.${what}`, { channel, player: nameOf(player) });
  }
  const words = player ? ['one', what, player.id] : [what];
  await interaction.reply.whisper(
    note(question, [
      { id: commandButtonId('reset', ...words), label: t('reset.confirm'), style: 'danger' },
      { id: commandButtonId('reset', 'cancel'), label: t('button.cancel') },
    ]),
  );
}

export async function onResetClick(
  interaction: Interaction,
  words: readonly string[],
  services: Services,
): Promise<void> {
  const { reply, ui, place } = interaction;
  const [word, userId] = words[0] === 'one' ? words.slice(1) : words;
  const what = TARGETS.find((target) => target === word);
  if (!what) {
    await reply.update(note(ui.t('reset.cancelled')));
    return;
  }
  const { scope, channelId } = managedBy(interaction);
  const index = what === 'tally' ? indexes.channelTallies(channelId) : indexes[what](scope);
  if (userId) {
    await eraseOwn(services, bucketAt(place), index, userId);
    await reply.update(note(ui.t('reset.doneOne')));
  } else {
    await eraseListed(services, bucketAt(place), index);
    if (what === 'settings') await keepDaysWhole(interaction, scope, services);
    await reply.update(note(ui.t(`reset.done.${what}`, { channel: `<#${channelId}>` })));
  }
}

/** Going back to UTC is a change of zone too, and must repeat no day and break no streak. */
async function keepDaysWhole(
  { place, settings }: Interaction,
  guildId: string,
  { store, time }: Services,
): Promise<void> {
  const { zoneChange } = withZone(settings, undefined, time.now());
  if (!zoneChange) return;
  await transact(store, bucketAt(place), (transaction) =>
    transaction.amend(settingsKind, settingsKey(guildId), { zoneChange }),
  );
}

/** A server can open a command to anyone, so the right is checked here too, at both steps. */
function managedBy({ place, mayManageServer }: Interaction): TallyScope {
  if (!mayManageServer) throw new Refusal('reset.notManager');
  return tallyScopeOf(place);
}
