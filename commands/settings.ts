import { command } from '../src/discord/command.ts';
import { ORGANISERS, PACES } from '../src/discord/server-settings.ts';
import { answerSettings, onSettingsClick } from '../src/features/settings/settings.ts';
import { zoneOption } from '../src/features/settings/zone-option.ts';

export const settingsCommand = command({
  name: 'settings',
  description: 'command.settings',
  options: {
    timezone: zoneOption('command.settings.timezone'),
    puzzle_channel: { type: 'channel', description: 'command.settings.puzzleChannel' },
    hour: { type: 'integer', description: 'command.settings.hour', range: [0, 23] },
    announce: { type: 'boolean', description: 'command.settings.announce' },
    pace: { type: 'choice', description: 'command.settings.pace', choices: PACES },
    seconds: { type: 'integer', description: 'command.settings.seconds', range: [15, 3600] },
    tournaments: {
      type: 'choice',
      description: 'command.settings.tournaments',
      choices: ORGANISERS,
    },
    language: { type: 'language', description: 'command.settings.language', choices: ['auto'] },
    event_role: { type: 'role', description: 'command.settings.eventRole' },
    challenge_role: { type: 'role', description: 'command.settings.challengeRole' },
    host_role: { type: 'role', description: 'command.settings.hostRole' },
    champion_role: { type: 'role', description: 'command.settings.championRole' },
    remove_role: {
      type: 'choice',
      description: 'command.settings.removeRole',
      choices: ['event_role', 'challenge_role', 'host_role', 'champion_role'],
    },
  },
  isPrivate: true,
  isForManagers: true,
  run: answerSettings,
  onClick: onSettingsClick,
  expects: () => 'whisper',
});
