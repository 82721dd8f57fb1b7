import type { Services } from '../../discord/command.ts';
import type { Interaction } from '../../discord/interaction.ts';
import { changePreferences, type Preferences, preferencesOf } from '../../play/preferences.ts';
import { small } from '../../ui/markdown.ts';
import { note } from '../../ui/screen.ts';

/** Stores any changes, and shows what is set. */
export async function answerPreferences(
  { by, reply, ui: { t } }: Interaction,
  changes: Preferences,
  { store }: Services,
): Promise<void> {
  const { challenges = true, reminders = true } =
    Object.keys(changes).length > 0
      ? await changePreferences(store, by.id, changes)
      : await preferencesOf(store, by.id);
  await reply.whisper(
    note(
      t(challenges ? 'preferences.challengesOn' : 'preferences.challengesOff'),
      t(reminders ? 'preferences.remindersOn' : 'preferences.remindersOff'),
      small(t('preferences.how')),
    ),
  );
}
