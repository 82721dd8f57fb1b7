import { UTC } from '../../base/zones.ts';
import type { Services } from '../../discord/command.ts';
import type { Interaction } from '../../discord/interaction.ts';
import { changePreferences, type Preferences, preferencesOf } from '../../play/preferences.ts';
import { small } from '../../ui/markdown.ts';
import { note } from '../../ui/screen.ts';
import { readZone, zoneLine } from './zone-option.ts';

/** Stores any changes, and shows what is set. */
export async function answerPreferences(
  { by, reply, ui }: Interaction,
  options: Omit<Preferences, 'zoneChange'>,
  { store, time }: Services,
): Promise<void> {
  const [{ t }, now] = [ui, time.now()];
  const zone = options.timezone !== undefined && { timezone: readZone(options.timezone, ui, now) };
  const {
    challenges = true,
    reminders = true,
    timezone = UTC,
  } = Object.keys(options).length > 0
    ? await changePreferences(store, by.id, { ...options, ...zone }, now)
    : await preferencesOf(store, by.id);
  await reply.whisper(
    note(
      t(challenges ? 'preferences.challengesOn' : 'preferences.challengesOff'),
      t(reminders ? 'preferences.remindersOn' : 'preferences.remindersOff'),
      zoneLine(timezone, ui, now),
      small(t('preferences.how')),
    ),
  );
}
