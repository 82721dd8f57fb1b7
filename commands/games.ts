import { command, type Services } from '../src/discord/command.ts';
import type { Interaction } from '../src/discord/interaction.ts';
import { liveGamesPage } from '../src/features/live-games/live-games.ts';
import { pastGamesPage } from '../src/games/connect4/history/clicks.ts';
import { pastGamesButton } from '../src/games/connect4/history/view.ts';
import { wholeNumber } from '../src/ui/button-id.ts';
import type { Screen } from '../src/ui/screen.ts';

export const gamesCommand = command({
  name: 'games',
  description: 'command.games',
  options: { player: { type: 'user', description: 'command.games.player' } },
  isPrivate: true,
  async run(interaction, { player }, services) {
    const screen = player
      ? pastGamesPage(interaction, player, 0, services)
      : live(interaction, 0, services);
    await interaction.reply.whisper(await screen);
  },
  async onClick(interaction, [word, id = '', page], services) {
    const screen =
      word === 'past'
        ? pastGamesPage(interaction, { id }, wholeNumber(page) ?? 0, services)
        : live(interaction, wholeNumber(word) ?? 0, services);
    await interaction.reply.update(await screen);
  },
});

function live(interaction: Interaction, page: number, services: Services): Promise<Screen> {
  const toPastGames = pastGamesButton(interaction.by.id, interaction.ui.t('history.button'));
  return liveGamesPage(interaction, page, toPastGames, services);
}
