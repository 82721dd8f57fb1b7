import { command } from '../src/discord/command.ts';
import { showStats } from '../src/features/standings/stats.ts';
import { historySection } from '../src/games/connect4/history/stored.ts';
import { expectedFor, onInsightsClick } from '../src/games/connect4/insights/clicks.ts';
import { puzzleSection } from '../src/games/connect4/puzzle/stored.ts';

export const statsCommand = command({
  name: 'stats',
  description: 'command.stats',
  options: { player: { type: 'user', description: 'command.stats.player' } },
  onClick: onInsightsClick,
  expects: expectedFor,
  run: (interaction, { player = interaction.by }, services) =>
    showStats(interaction, player, [historySection, puzzleSection], services),
});
