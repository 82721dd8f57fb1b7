import { command } from '../src/discord/command.ts';
import { answerPreferences } from '../src/features/settings/preferences.ts';
import { zoneOption } from '../src/features/settings/zone-option.ts';

export const preferencesCommand = command({
  name: 'preferences',
  description: 'command.preferences',
  options: {
    challenges: { type: 'boolean', description: 'command.preferences.challenges' },
    reminders: { type: 'boolean', description: 'command.preferences.reminders' },
    timezone: zoneOption('command.preferences.timezone'),
  },
  isPrivate: true,
  run: answerPreferences,
});
