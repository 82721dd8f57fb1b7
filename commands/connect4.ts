import { ApplicationCommandOptionType } from 'discord.js';
import { type Command, choicesOf } from '../src/discord/command.ts';
import { startChallenge } from '../src/games/connect4/challenge.ts';
import { connect4 } from '../src/games/connect4/index.ts';
import { Refusal } from '../src/play/notices.ts';

const FIRST = ['me', 'them', 'random'] as const;

export const connect4Command: Command = {
  definition: {
    name: 'connect4',
    description: 'Play Connect Four',
    options: [
      {
        type: ApplicationCommandOptionType.User,
        name: 'opponent',
        description: 'Who to challenge. Leave it out and anyone can accept',
      },
      {
        type: ApplicationCommandOptionType.String,
        name: 'first',
        description: 'Who moves first. You do, unless you say otherwise',
        choices: choicesOf(FIRST),
      },
    ],
  },

  async run(interaction, options, { play, turnSeconds, idleSeconds }) {
    const opponent = options.user('opponent');
    const instead = 'Pick a friend, or name nobody so that anyone can accept.';
    if (opponent?.id === interaction.by.id) {
      throw new Refusal(`You can't challenge yourself. ${instead}`);
    }
    if (opponent?.isBot) throw new Refusal(`Bots can't take a challenge. ${instead}`);
    const terms = {
      guest: opponent && { id: opponent.id, name: opponent.name },
      first: options.choice('first', FIRST) ?? 'me',
      turnSeconds,
      idleSeconds,
    };
    await play.start(interaction, connect4, (turn) => startChallenge(terms, turn));
  },
};
