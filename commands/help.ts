import { command, type Services } from '../src/discord/command.ts';
import { helpPage, START } from '../src/features/help/help.ts';
import { connect4Command } from './connect4.ts';
import { diceCommand } from './dice.ts';

type Needs = Parameters<typeof connect4Command.run>[2] & Parameters<typeof diceCommand.run>[2];

export const helpCommand = command({
  name: 'help',
  description: 'command.help',
  isPrivate: true,
  run: (interaction, _options, { games }) =>
    interaction.reply.whisper(helpPage(games.main, interaction)),
  expects: ([verb]) => (verb === START ? 'post' : 'update'),
  async onClick(interaction, [verb, what], services: Services & Needs) {
    if (verb !== START)
      await interaction.reply.update(helpPage(services.games.main, interaction, verb));
    else if (what === 'roll') await diceCommand.run(interaction, {}, services);
    // The foot of the ladder, where a newcomer can win.
    else await connect4Command.run(interaction, { computer: 'easy' }, services);
  },
});
