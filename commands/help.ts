import { command } from '../src/discord/command.ts';
import { helpPage } from '../src/features/help/help.ts';

export const helpCommand = command({
  name: 'help',
  description: 'command.help',
  isPrivate: true,
  run: (interaction, _options, { games }) =>
    interaction.reply.whisper(helpPage(games.main, interaction)),
  async onClick(interaction, [kind], { games }) {
    await interaction.reply.update(helpPage(games.main, interaction, kind));
  },
});
