import { command, type Services } from '../src/discord/command.ts';
import { leaderboardPage } from '../src/features/standings/leaderboard.ts';
import { puzzleLeaderboard } from '../src/games/connect4/puzzle/stored.ts';
import { gameLeaderboards, type Leaderboard } from '../src/records/leaderboard.ts';
import { wholeNumber } from '../src/ui/button-id.ts';

export const leaderboardCommand = command({
  name: 'leaderboard',
  description: 'command.leaderboard',
  options: {
    game: {
      type: 'game',
      description: 'command.leaderboard.game',
      choices: ['dice-skill', 'puzzle'],
    },
  },
  async run(interaction, { game }, services) {
    const board = leaderboardNamed(game, services);
    await interaction.reply.post(await leaderboardPage(interaction, board, 1, services));
  },
  async onClick(interaction, [name, pageWord], services) {
    const board = leaderboardNamed(name, services);
    const page = wholeNumber(pageWord, 1) ?? 1;
    await interaction.reply.update(await leaderboardPage(interaction, board, page, services));
  },
});

function leaderboardNamed(wanted: string | undefined, { games, records }: Services): Leaderboard {
  const all: Leaderboard[] = [
    ...games.main.flatMap((game) => gameLeaderboards(game, records)),
    puzzleLeaderboard,
  ];
  return all.find(({ name }) => name === wanted) ?? all[0] ?? puzzleLeaderboard;
}
