import { command } from '../src/discord/command.ts';
import { PACES } from '../src/discord/server-settings.ts';
import { connect4 } from '../src/games/connect4/index.ts';
import { LEVELS } from '../src/games/connect4/levels.ts';
import { expectedFor, onReviewClick } from '../src/games/connect4/review/clicks.ts';
import { connect4BoardGame } from '../src/games/connect4/state.ts';
import { FIRST, invite } from '../src/games/two-player/invite.ts';
import { OPENINGS } from '../src/games/two-player/terms.ts';

export const connect4Command = command({
  name: 'connect4',
  description: 'command.connect4',
  games: [connect4],
  options: {
    opponent: { type: 'user', description: 'command.connect4.opponent' },
    first: { type: 'choice', description: 'command.connect4.first', choices: FIRST },
    computer: { type: 'choice', description: 'command.connect4.computer', choices: LEVELS },
    pace: { type: 'choice', description: 'command.connect4.pace', choices: PACES },
    clock: { type: 'text', description: 'command.connect4.clock' },
    games: { type: 'integer', description: 'command.connect4.games', range: [1, 6] },
    opening: { type: 'choice', description: 'command.connect4.opening', choices: OPENINGS },
    rated: { type: 'boolean', description: 'command.connect4.rated' },
    private: { type: 'boolean', description: 'command.connect4.private' },
  },
  isPrivateWith: (options) => options.private === true,
  onClick: onReviewClick,
  expects: expectedFor,
  run: (interaction, options, services) =>
    services.play.start(
      interaction,
      connect4,
      invite(connect4BoardGame, interaction, options, services),
    ),
});
