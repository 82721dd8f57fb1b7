import { command } from '../src/discord/command.ts';
import { askToReset, onResetClick, TARGETS } from '../src/features/privacy/reset.ts';

export const resetCommand = command({
  name: 'reset',
  description: 'command.reset',
  options: {
    what: { type: 'choice', description: 'command.reset.what', required: true, choices: TARGETS },
    player: { type: 'user', description: 'command.reset.player' },
  },
  isPrivate: true,
  isForManagers: true,
  run: askToReset,
  onClick: onResetClick,
});
