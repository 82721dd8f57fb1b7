import { command } from '../src/discord/command.ts';
import { ORGANISERS, PACES } from '../src/discord/server-settings.ts';
import { answerSettings } from '../src/features/settings/settings.ts';

export const settingsCommand = command({
  name: 'settings',
  description: 'command.settings',
  options: {
    pace: { type: 'choice', description: 'command.settings.pace', choices: PACES },
    seconds: { type: 'integer', description: 'command.settings.seconds', range: [15, 3600] },
    tournaments: {
      type: 'choice',
      description: 'command.settings.tournaments',
      choices: ORGANISERS,
    },
    puzzle_channel: { type: 'channel', description: 'command.settings.puzzleChannel' },
    announce: { type: 'boolean', description: 'command.settings.announce' },
    language: { type: 'language', description: 'command.settings.language', choices: ['auto'] },
  },
  isPrivate: true,
  isForManagers: true,
  run: answerSettings,
});
