import { command } from '../src/discord/command.ts';
import { showTally } from '../src/features/standings/tally.ts';

export const tallyCommand = command({
  name: 'tally',
  description: 'command.tally',
  run: (interaction, _options, services) => showTally(interaction, services),
});
