import { command } from '../src/discord/command.ts';
import { showStats } from '../src/features/standings/stats.ts';
import { ratingChartSection } from '../src/games/connect4/history/stored.ts';
import { puzzleSection } from '../src/games/connect4/puzzle/stored.ts';

export const statsCommand = command({
  name: 'stats',
  description: 'command.stats',
  options: { player: { type: 'user', description: 'command.stats.player' } },
  run: (interaction, { player = interaction.by }, services) =>
    showStats(interaction, player, [ratingChartSection, puzzleSection], services),
});
