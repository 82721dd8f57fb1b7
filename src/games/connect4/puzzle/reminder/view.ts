import { commandButtonId } from '../../../../ui/button-id.ts';
import { countdownAndClock, small } from '../../../../ui/markdown.ts';
import { type Button, note, type Screen } from '../../../../ui/screen.ts';
import type { Translator } from '../../../../ui/text.ts';
import type { Puzzler } from '../state.ts';
import { HOURS_OF_NOTICE, type Reminder } from './state.ts';

type Address = Pick<Reminder, 'dmId' | 'place'>;

/** Plain text, so that a phone's notification has words. */
export function reminderView(to: Address, streak: number, endsAt: number, ui: Translator): Screen {
  const { t } = ui;
  const warning = t('puzzle.reminder.due', { n: streak, when: countdownAndClock(endsAt) });
  // Anywhere else, this button would open the puzzle of the direct messages, with its own streak.
  if (to.dmId !== to.place.channelId)
    return note(warning, t('puzzle.reminder.where', { channel: wayBack(to) }), [
      stopFromDm(to, ui),
    ]);
  const play: Button = {
    id: commandButtonId('puzzle', 'open'),
    label: t('puzzle.button.today'),
    style: 'primary',
  };
  return note(warning, [play, stopFromDm(to, ui)]);
}

export function confirmationView(to: Address, ui: Translator): Screen {
  const words = ui.t('puzzle.reminder.confirmed', { hours: HOURS_OF_NOTICE, channel: wayBack(to) });
  return { ...note(words, [stopFromDm(to, ui)]), isSilent: true };
}

/** The switch on a solved daily. */
export function reminderButton({ reminder }: Puzzler, { t }: Translator): Button {
  const verb = reminder ? 'stop' : 'remind';
  return { id: commandButtonId('puzzle', verb), label: t(`puzzle.button.${verb}`) };
}

export function reminderLine({ reminder }: Puzzler, { t }: Translator): string | undefined {
  return reminder && small(t('puzzle.reminder.on', { hours: HOURS_OF_NOTICE }));
}

export function lostReminderLine({ lostReminder }: Puzzler, { t }: Translator): string | undefined {
  return lostReminder && small(t(`puzzle.reminder.${lostReminder.why}`));
}

function stopFromDm({ place }: Address, { t }: Translator): Button {
  const id = commandButtonId('puzzle', 'stop', place.guildId ?? place.channelId);
  return { id, label: t('puzzle.button.stop') };
}

function wayBack({ place: { guildId, channelId } }: Address): string {
  return guildId ? `<#${channelId}>` : `<https://discord.com/channels/@me/${channelId}>`;
}
